.PHONY: test-install

test-install: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet pipx uv
	$(BIN)/python tests/install/check_install.py
