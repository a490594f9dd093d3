.PHONY: build install test lint bench vsix test-vscode

build:
	go build -o bin/ ./cmd/agentthread

install:
	go install ./cmd/agentthread

test:
	go test ./...

lint:
	.ci/lint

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
