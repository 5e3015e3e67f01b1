"""Team concepts: rules that an agent proposes and a person approves."""
