# The clauses of MCP 2025-06-18 that bear on traffic, under the names that they have in 2025-11-25.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "mcp_text" {
  title    = "Model Context Protocol: the text"
  protocol = "mcp"
  version  = "2025-06-18"
}

actor "client" {}
actor "server" {}

# The client or the server, where a rule binds both alike.
actor "peer" {}

source "base" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic"
  sha256 = "c1dc3ce16b22a9bbcf330da334b3b6bf72312c81a95ec42b9bd94460efa86087"
}

source "lifecycle" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/lifecycle.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic/lifecycle"
  sha256 = "9800e66e16cb0b71c339f6007fd14f6d17cc48741d4a8d381cc38f916bb6d05e"
}

source "transports" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/transports.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic/transports"
  sha256 = "df1217279334b6f3af8bb457191884ba831dce2c5389d7a0556ba920270ca902"
}

source "cancellation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/utilities/cancellation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/cancellation"
  sha256 = "a95b0cccf6842dafddd4d5a421d36232d469229770341283cc6cebd57026b4d7"
}

source "progress" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/utilities/progress.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/progress"
  sha256 = "968e3e37304bc9037ae4aedf54aee3117f0bc18a05bcde27a582e2aff989d017"
}

source "ping" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/basic/utilities/ping.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/ping"
  sha256 = "f21b707244cd43bf4a562c2016eb91725db28c6f17eb3b279d1a8dffd415a463"
}

source "tools" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/server/tools.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/server/tools"
  sha256 = "6c99216b75dfe0684199508a49f363bcdab9b2a3147eab66baa78561b2bd21b5"
}

source "prompts" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/server/prompts.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/server/prompts"
  sha256 = "e36436b902eb3945e43171e7241ced493600b84b300a2309e4d53d12ca7b0292"
}

source "resources" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/server/resources.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/server/resources"
  sha256 = "2e5b6dafc9f7a40196064e7ce3d1615c5820f78e663d0d064f1a1a3cfdcf935e"
}

source "logging" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/server/utilities/logging.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/server/utilities/logging"
  sha256 = "37cfde22e75d2444c9d796c2df636b96c1c9d486e64b109e38169f2d7f2cf82a"
}

source "pagination" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/server/utilities/pagination.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/server/utilities/pagination"
  sha256 = "81a715102e8da34afd1473ef457dedab233b2d8e4af00447ae1c27c2b854c14b"
}

source "roots" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/client/roots.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/client/roots"
  sha256 = "b4b3f12fc929ddc21736ab5a3f28eae4e187b18e5000a9db52c00225568eef97"
}

source "sampling" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/client/sampling.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/client/sampling"
  sha256 = "dc2b3f1fc4c19bf25d2f08e16f422f7b88a8c28fd4344466152210bc84117799"
}

source "elicitation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-06-18/client/elicitation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/client/elicitation"
  sha256 = "4658192c39e76a17475a8fde9f83f0dead28660c3861c7462277ab2e70d8235d"
}

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/schema/2025-06-18/schema.json"
  page   = "https://modelcontextprotocol.io/specification/2025-06-18/schema"
  sha256 = "af845e7e5b9d27107d1690f0936022546177a1403e63ffb11470135b296a2e01"
}
