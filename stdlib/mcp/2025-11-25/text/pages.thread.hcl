# What only the rules for traffic cite.

# The client or the server, where a rule binds both alike.
actor "peer" {}

source "progress" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/utilities/progress.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/progress"
  sha256 = "35d27ca9ad8ee9e029ab84afc751de208f7732c97c7a5d792abbcc237ab72528"
}

source "ping" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/utilities/ping.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping"
  sha256 = "f21b707244cd43bf4a562c2016eb91725db28c6f17eb3b279d1a8dffd415a463"
}

source "tasks" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/basic/utilities/tasks.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/tasks"
  sha256 = "bef1bef9f939e09eed8f1928da4d3b36924f4a43b72ffc47a5c1e673f1c1a23b"
}

source "logging" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/server/utilities/logging.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/server/utilities/logging"
  sha256 = "37cfde22e75d2444c9d796c2df636b96c1c9d486e64b109e38169f2d7f2cf82a"
}

source "pagination" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/server/utilities/pagination.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/server/utilities/pagination"
  sha256 = "81a715102e8da34afd1473ef457dedab233b2d8e4af00447ae1c27c2b854c14b"
}

source "roots" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/client/roots.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/client/roots"
  sha256 = "5ac98aa829b9c719ed2600fd5cd0d764833054d97ce7221d1660ccbcf06a5478"
}

source "sampling" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/client/sampling.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/client/sampling"
  sha256 = "4983c3deda69d135e7e756f9e51d62fb1174b0ad6176eed5a40d0f12bfaf0d15"
}

source "elicitation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2025-11-25/client/elicitation.mdx"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/client/elicitation"
  sha256 = "a60c4955e9fbacd5b21c856f7a8f1ccdaad91dc6c600347762482fd2750e6a3f"
}

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/schema/2025-11-25/schema.json"
  page   = "https://modelcontextprotocol.io/specification/2025-11-25/schema"
  sha256 = "268a5f82ba70fd7e4b6dc4aa1e64f116f74b4d0edcb69dc046829c79dd4e97e7"
}
