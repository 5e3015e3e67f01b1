from tasuki.cli import main

main()
