.PHONY: stress

# The tests of this folder at full size, one at a time, printing their figures.
stress: $(VENV)/.dev
	TASUKI_STRESS=1 $(BIN)/pytest -q -s tests/stress
