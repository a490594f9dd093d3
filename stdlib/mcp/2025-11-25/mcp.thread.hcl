model "mcp" {}
