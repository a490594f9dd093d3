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

source "task_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/life-of-a-task.md"
  page   = "https://github.com/a2aproject/A2A/blob/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/life-of-a-task.md"
  sha256 = "8d6fd94d6e656177a47081ea3459a55f1554358e427ccbd71ff53b5f8ec9d6c6"
}

source "streaming_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/streaming-and-async.md"
  page   = "https://github.com/a2aproject/A2A/blob/3303592588e388e62e0f69f701af531d2f4e3991/docs/topics/streaming-and-async.md"
  sha256 = "176645eb16386ce6b41a3a229aad2b38f72e7b30ae14eba5fb65e7c05fb7a7ff"
}

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/edbd4ba385234afa72758104b5572d7247dd8429/v1.0.1/spec/a2a.json"
  page   = "https://github.com/a2aproject/A2A/blob/edbd4ba385234afa72758104b5572d7247dd8429/v1.0.1/spec/a2a.json"
  sha256 = "ba4b702b5edbdcbfe972c272484eb38e1fcd72af3c0b7eaa114b50e97455d8dd"
}
