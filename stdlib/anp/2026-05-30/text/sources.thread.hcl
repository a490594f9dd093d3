# The sources, actors and clauses of ANP as of 2026-05-30, for models to cite.
# The text is pinned from a fork, NeatNerdPrime/AgentNetworkProtocol. Its commit is not confirmed upstream.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "anp_text" {
  title    = "Agent Network Protocol: the text"
  protocol = "anp"
  version  = "2026-05-30"
}

# The person for whom a sending agent acts.
actor "user" {}

# The agent that calls an interface or sends a message.
actor "sender" {}

# The agent that is called or written to, with the service that checks what arrives for it.
actor "receiver" {}

# The web server that publishes a DID's document.
actor "did_host" {}

# Anyone with a DID of their own, a stolen secret, or control of a relay or a web host.
actor "attacker" {}

source "did_wba" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/03-did-wba-method-design-specification.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/03-did-wba-method-design-specification.md"
  sha256 = "8bda65dac0b3c02cd7576cfb7726e62e0e8eea04a68322ec320d8a199c0f23e3"
}

source "description" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/07-anp-agent-description-protocol-specification.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/07-anp-agent-description-protocol-specification.md"
  sha256 = "758482a2a026117867d01f2708141e409a66a870814cf6dfaa34a98918fde091"
}

source "core" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/01-core-binding.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/01-core-binding.md"
  sha256 = "f9ab5cbcdaec1bbaab887a6a8571a9ad5e71ec6217feaea6c5a587b7e447a1f7"
}

source "discovery" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/02-identity-and-discovery.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/02-identity-and-discovery.md"
  sha256 = "4e2a44f9eac47da8ad64c4863f2ca2a9c552b477569fd6c16b52cf70f38eb2d4"
}

source "direct" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/03-direct-messaging-base-semantics.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/03-direct-messaging-base-semantics.md"
  sha256 = "15767ea38e12b67bdc3c3eb929c2ceac42e6df2e6dbd2255ad9a14343b11937d"
}

source "e2ee" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/05-direct-end-to-end-encryption.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/05-direct-end-to-end-encryption.md"
  sha256 = "f55dd5b72c85f50d35bca531de24297a2c5ea5a295880a9e4f72f6332d682787"
}

# An overview, which ranks below the specifications.
source "white_paper" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/01-agentnetworkprotocol-technical-white-paper.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/01-agentnetworkprotocol-technical-white-paper.md"
  sha256 = "855f9fe9fba0e65250345fe64b7056c0a54fef50c7f91c2e669c58692ed1f3ee"
}
