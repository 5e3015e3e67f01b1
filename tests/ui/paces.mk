PACES ?= reader threads frames 1

.PHONY: test-paces

# Every test that drives the app, once at each pace of tests/support/pacing.py.
test-paces: $(VENV)/.dev
	for pace in $(PACES); do \
		$(BIN)/pytest -q -n 5 -p pacing --pace $$pace $$(grep -rl --include='test_*.py' '^from driver' tests) || exit; \
	done
