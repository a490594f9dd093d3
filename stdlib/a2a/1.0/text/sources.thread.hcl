# The sources, actors and clauses of A2A 1.0, at tag 1.0.1, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "a2a_text" {
  title    = "Agent2Agent Protocol: the text"
  protocol = "a2a"
  version  = "1.0"
}

# The person for whom the work is done.
actor "user" {}

# Whoever sends an agent a request: the user's application, or another agent.
actor "client" {}

# An agent, in its role of serving requests.
actor "server" {}

# Anyone who can alter a card in a registry, write what an agent reads, send requests, or control an agent in a chain.
actor "attacker" {}

source "specification" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/3303592588e388e62e0f69f701af531d2f4e3991/docs/specification.md"
  page   = "https://github.com/a2aproject/A2A/blob/3303592588e388e62e0f69f701af531d2f4e3991/docs/specification.md"
  sha256 = "627ccfe6ffb1be2c56811c3dcc18780deb419f41cdc98248095c939b2d9dc9cb"
}

source "enterprise_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/enterprise-ready.md"
  page   = "https://github.com/a2aproject/A2A/blob/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/enterprise-ready.md"
  sha256 = "804ac7963a3eda9cb6aded1f233bd58fd098da5d33430ec103c6b2e299f4bc66"
}
