# The real clients, against a scripted model, where no network can be reached.
CLIENT_PACKAGES ?= @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4
CLIENTS ?= $(VENV)/clients

.PHONY: test-clients

test-clients: $(VENV)/.dev $(CLIENTS)/.installed
	sh tests/clients/offline.sh env -i PATH="$$PATH" PYTEST_CLIENTS="$(abspath $(CLIENTS))" \
		$(BIN)/pytest -q tests/clients $(ARGS)

$(CLIENTS)/.installed: tests/clients/clients.mk
	npm install --prefix $(CLIENTS) --no-save --ignore-scripts --no-audit --no-fund $(CLIENT_PACKAGES)
	touch $@
