# The sources, actors and clauses of MCP 2025-11-25, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "mcp_text" {
  title    = "Model Context Protocol: the text"
  protocol = "mcp"
  version  = "2025-11-25"
}

# The person on whose behalf tools are called.
actor "user" {}

# The application that runs the language model and one client for each server.
actor "host" {}

# The host's end of the connection to one server.
actor "client" {}

# The program that offers tools.
actor "server" {}

# The OAuth service that issues access tokens for a server.
actor "authorization_server" {}

# Anyone who can write what a tool reads, tamper with a tool, or send the server requests.
actor "attacker" {}

source "overview" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25"
  sha256 = "cbed0305607471945be08e0fcda8f8630d409dddf9181da972c00866a2a7703a"
}

source "architecture" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/architecture/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/architecture"
  sha256 = "95c1e8ff98fc651b13ed9b38e7f8fde3c623a9f639b843c35f49c8936967e288"
}

source "base" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic"
  sha256 = "bd275064995d6e36dbb51c059be97e81c3eb7ceafc932e0276a7fc0a84c30fa4"
}

source "lifecycle" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/lifecycle.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle"
  sha256 = "45a6e8b7fb8c96e7b9ba1b0a3c727e8451c1e55bf56bb62f3ab63fddc365b919"
}

source "transports" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/transports.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/transports"
  sha256 = "a247fdbb3cc25c805ef43124db18d9b60a56669b3e65bd163dffb76f4129dfc0"
}

source "authorization" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/authorization.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization"
  sha256 = "8361d0dd9d7072d9d93cace82afe4d1d562d0a6e456f48f2bcf0ef3a922907c6"
}

source "cancellation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/utilities/cancellation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/cancellation"
  sha256 = "9bd2a4422cf22b003621b0da0b812cb7b85c00e2feee1e6847a9d2f4837343d4"
}

source "tools" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/server/tools.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/server/tools"
  sha256 = "39e56ad4f3d1ff1cb28ee62283e02947cd97db8aa6190782d629f4562a0f354c"
}

source "prompts" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/server/prompts.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/server/prompts"
  sha256 = "5c4a5adefade5d9ecaa1446278a46d48c11fbfb4217bcd81c8fc004928a4abe1"
}

source "resources" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/server/resources.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/server/resources"
  sha256 = "9c1aa45ee31c1e0f097c5d1f6316e796f0ee2d393fbc960be400e0f77cf82843"
}

# Guidance that the specification links to. It uses RFC 2119 keywords too.
source "security_practices" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/docs/2025-11-25/tutorials/security/security_best_practices.mdx"
  page   = "https://modelcontextprotocol.io/docs/2025-11-25/tutorials/security/security_best_practices"
  sha256 = "15d2834b66331152827708756da10dbc40842933a89ef2e34110f9834f314c31"
}
