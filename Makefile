.PHONY: build install test fixtures lint lint-harness lint-sdks bench vsix test-vscode

build:
	go build -o bin/ ./cmd/agentthread

install:
	go install ./cmd/agentthread

test: fixtures
	go test -timeout 20m ./...

lint:
	.ci/lint

SDKS = examples/sdks

lint-sdks: fixtures
	.ci/lint $(SDKS)/go
	cd $(SDKS)/node && node_modules/.bin/eslint .
	export PATH="$$PWD/$(SDKS)/.installed/venv/bin:$$PATH"; for folder in $(SDKS)/python examples/evidence; do \
		(cd $$folder && ruff check . && ruff format --check . && mypy .) || exit; done

# For example: make bench BENCH='-size medium -measure all'. -h lists the flags.
bench:
	@go run ./internal/bench $(BENCH)

VSCODE = lsp/editors/vscode

$(VSCODE)/node_modules/.package-lock.json: $(VSCODE)/package-lock.json
	cd $(VSCODE) && npm ci --no-audit --no-fund

# Writes bin/agentthread.vsix.
vsix: $(VSCODE)/node_modules/.package-lock.json
	mkdir -p bin
	cd $(VSCODE) && npm run package

test-vscode: vsix
	cd $(VSCODE) && npm run lint && npm test

HARNESS = internal/testgen

$(HARNESS)/node_modules/.package-lock.json: $(HARNESS)/package-lock.json
	cd $(HARNESS) && npm ci --no-audit --no-fund

$(HARNESS)/.venv/requirements.txt: $(HARNESS)/requirements.txt
	cd $(HARNESS) && python3 -m venv .venv && .venv/bin/pip install --quiet --requirement requirements.txt
	cp $< $@

# The real SDKs, vitest and pytest. The tests that need them skip until this has run.
fixtures: $(HARNESS)/node_modules/.package-lock.json $(HARNESS)/.venv/requirements.txt
	$(SDKS)/install

# The TypeScript and Python that gen-tests copies into suites.
lint-harness: fixtures
	cd $(HARNESS) && npm run lint
	cd $(HARNESS) && .venv/bin/ruff check && .venv/bin/ruff format --check && .venv/bin/mypy
