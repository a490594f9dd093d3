# The sources, actors and clauses of the Agent Communication Protocol 1.0.3, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
#
# The text has no RFC 2119 keywords, so every rule is informal. A flat statement of how runs and messages
# behave counts as "must", advice as "should", and a feature on offer as "may".
model "acp_cap_text" {
  title    = "Agent Communication Protocol: the text"
  protocol = "acp-cap"
  version  = "1.0"
}

# The program that starts runs for a user.
actor "client" {}

# The program that hosts agents and keeps their runs.
actor "server" {}

# The code, often around a language model, that carries out a run.
actor "agent" {}

# Whoever builds and deploys a server and its agents.
actor "operator" {}

# Anyone who can write what an agent reads, tamper with an agent, a registry or a resource server, or send the server requests.
actor "attacker" {}

source "architecture" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/architecture.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/architecture.mdx"
  sha256 = "04b6364be5fe78adf0a167e76b11494cefe8b997b223c6cdf26ac3fa84d8def8"
}

source "discovery" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/agent-discovery.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/agent-discovery.mdx"
  sha256 = "00f2824b14ebeb52c8c2e0627a9eaebcef86dc3485f2f027d7848684e3023697"
}

source "lifecycle" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/agent-run-lifecycle.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/agent-run-lifecycle.mdx"
  sha256 = "d02e3b9e1b9fd2ebbc1f98fd21ed82c78c46e83286c93c1f32e820aff59ab582"
}

source "messages" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/message-structure.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/message-structure.mdx"
  sha256 = "fa0b9641f796014d7779479fc03262aa3458c91bfcd7794175d7d576ab33e456"
}

source "metadata" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/message-metadata.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/message-metadata.mdx"
  sha256 = "a9bd6815c92f29f052c6377e91552afe9223de0abb777768d7680c10a76779cc"
}

source "stateful" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/stateful-agents.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/stateful-agents.mdx"
  sha256 = "525b144eb7f3defc46fc48c2cff737d921514fcde32c81f0b0315d8bcf46fffb"
}

source "distributed" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/distributed-sessions.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/distributed-sessions.mdx"
  sha256 = "8903c6920e4842e44fff76746371ce379e31d71bd3783e7cd3d6516567921de3"
}

source "errors" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/errors.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/errors.mdx"
  sha256 = "461403a7f64928aed73f4cf76289083ca2c88f7abc1f63ff850c25872c588853"
}

source "production" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/production-grade.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/core-concepts/production-grade.mdx"
  sha256 = "b266e49138e79f8919b261c51ada3542cf575d8f21e1cde13a407c35fcbb52e5"
}

source "await_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/how-to/await-external-response.mdx"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/how-to/await-external-response.mdx"
  sha256 = "db94e451f7e3c034f32619a960850e419ecf20d25089254fb800df95238444e7"
}

source "openapi" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/i-am-bee/acp/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/spec/openapi.yaml"
  page   = "https://github.com/i-am-bee/acp/blob/e8299f891c1d9990ea2400f99dedac76a14e3ad8/docs/spec/openapi.yaml"
  sha256 = "93e44582139df14afdeacdd9186ba7f6fd0c31e0940f0952e5ddf058bd0b3bc8"
}
