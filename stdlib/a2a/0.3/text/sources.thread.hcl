# The sources, actors and clauses of A2A 0.3, at tag 0.3.0, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "a2a_text" {
  title    = "Agent2Agent Protocol: the text"
  protocol = "a2a"
  version  = "0.3"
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
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/specification.md"
  page   = "https://github.com/a2aproject/A2A/blob/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/specification.md"
  sha256 = "ce35a9f331ef3e679bc7834c98149d42129ab0b87d552bcb7446faa941d81329"
}

source "enterprise_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/enterprise-ready.md"
  page   = "https://github.com/a2aproject/A2A/blob/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/enterprise-ready.md"
  sha256 = "e5875982257f16bd77cfb59976dbd27d2079d6e24d5d66b68ad871f3afa8a50d"
}

source "streaming_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/streaming-and-async.md"
  page   = "https://github.com/a2aproject/A2A/blob/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/streaming-and-async.md"
  sha256 = "9e9c0f658bb9b1141fa1f9c57ad44b52587393da45946972481381327dea704c"
}

source "task_guide" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/life-of-a-task.md"
  page   = "https://github.com/a2aproject/A2A/blob/8d57eba286de756176892518a8fc39b0ac2ccefb/docs/topics/life-of-a-task.md"
  sha256 = "bae23c5e7fcab4b54aa8b0bd4319d72c28fdfe8e17410d8ca1c1128e55994fcc"
}

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/a2aproject/A2A/8d57eba286de756176892518a8fc39b0ac2ccefb/specification/json/a2a.json"
  page   = "https://github.com/a2aproject/A2A/blob/8d57eba286de756176892518a8fc39b0ac2ccefb/specification/json/a2a.json"
  sha256 = "97d6e2435336836cd1d41dffacf83a1a97902b62b826ef14ec5704db85c95f17"
}
