# The sources, actors and clauses of MCP 2026-07-28, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "mcp_text" {
  title    = "Model Context Protocol: the text"
  protocol = "mcp"
  version  = "2026-07-28"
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
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28"
  sha256 = "c8151ab8d7f26ab46785fd34b23f7197db1a98ca8318967faa01e401909667b5"
}

source "architecture" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/architecture/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/architecture"
  sha256 = "9037b342a1f23c056a564a48dda15b70e511dda6d09e96ab0e86f6f9086f9cc3"
}

source "changelog" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/changelog.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/changelog"
  sha256 = "b327e576f4c96b34e92f338f8ffefc35e13d0e953ab76bdb3aab342d104c8e53"
}

source "base" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic"
  sha256 = "03586b10e3214c55478293f1199fffb0bbf95bbef5df3d6a8378e860697bd63f"
}

# What is left of the lifecycle page: how a version is agreed.
source "lifecycle" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/versioning.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning"
  sha256 = "bc02f271700bdecd88034f2d7801eb09110a71d65876487378d94e48dfeb90dc"
}

source "transports" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/transports/streamable-http.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http"
  sha256 = "22574bf11e004068493787203ce92be1162107cad717bcb805a15780d4fa69c9"
}

source "authorization" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/authorization/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization"
  sha256 = "99e7eeaecad5381649e6dca98cb5b47f314bdda9f1d8cd989299e5fe143a913e"
}

source "authorization_security" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/authorization/security-considerations.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations"
  sha256 = "9b62204a9ff17eb1de8c270975759f0d0c191a3534b8d1ba3939e5948ed08f3f"
}

source "cancellation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/patterns/cancellation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation"
  sha256 = "396030784a4af9b734a1c8d4faed13b31077e4a3a1f03c9c1f2048ec52794ba4"
}

source "round_trips" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/patterns/mrtr.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr"
  sha256 = "a8671eb2a0d292c0dcbae19666ff4fc3d97f294ce8107e9f38259cc5a02a066b"
}

source "subscriptions" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/patterns/subscriptions.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/subscriptions"
  sha256 = "8333cbc3280cad293e96b4a20c3200face8e185ebf58f1c4a51c35bb96654abd"
}

source "tools" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/tools.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/tools"
  sha256 = "ed550806a58eb7744b858fb9f26001aa5e55dac9e2babe88317cc81d9d4c490d"
}

source "caching" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/utilities/caching.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/caching"
  sha256 = "ca416e94b40c067de638bb101541969f2b956b33e9695761032ddc06245d514d"
}

source "elicitation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/client/elicitation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation"
  sha256 = "74351d1081681695536e59a55588a67ed66a76db6057846c263ce2f465fab4c2"
}

# Guidance that the specification links to. It uses RFC 2119 keywords too.
source "security_practices" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/docs/2026-07-28/tutorials/security/security_best_practices.mdx"
  page   = "https://modelcontextprotocol.io/docs/2026-07-28/tutorials/security/security_best_practices"
  sha256 = "0d859ba68bbab6148907ef2bf7b2e169a1b9a2cbe1e8731d7c0d47e15ed37f23"
}
