.PHONY: build install test lint bench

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
