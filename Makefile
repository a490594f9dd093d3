.PHONY: build install test lint

build:
	go build -o bin/ ./cmd/agentthread

install:
	go install ./cmd/agentthread

test:
	go test ./...

lint:
	.ci/lint
