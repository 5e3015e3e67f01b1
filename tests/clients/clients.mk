# The real clients, against a scripted model, where no network can be reached.
CLIENT_PACKAGES ?= @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4
CLIENTS ?= $(VENV)/clients
OFFLINE_PYTEST = sh tests/clients/offline.sh "$(abspath $(CLIENTS))" \
	env -i PATH="$$PATH" PYTEST_CLIENTS="$(abspath $(CLIENTS))" $(BIN)/pytest -q

.PHONY: test-clients test-client-screens

test-clients: $(VENV)/.dev $(CLIENTS)/.installed
	$(OFFLINE_PYTEST) tests/clients --ignore tests/clients/test_screens.py $(ARGS)

test-client-screens: $(VENV)/.dev $(CLIENTS)/.installed
	$(OFFLINE_PYTEST) tests/clients/test_screens.py $(ARGS)

$(CLIENTS)/.installed: tests/clients/clients.mk
	npm install --prefix $(CLIENTS) --no-save --ignore-scripts --no-audit --no-fund $(CLIENT_PACKAGES)
	touch $@
