# A server with a few tool calls in flight. A call carries its argument, and then its result.
model "tool_server" {}

const "calls" { value = 1 }

# Whether it has secrets to answer with.
const "private" { value = false }

type "Id" { ids = calls }
type "Phase" { enum = ["free", "sent", "running", "answered", "failed"] }
type "Label" { enum = ["plain", "injected", "secret"] }

state "phase" {
  type = map(Id, Phase)
  init = "free"
}

state "payload" {
  type = map(Id, Label)
  init = "plain"
}

action "request" {
  params = { i = Id, argument = Label }
  when   = phase[i] == "free"
  writes = { phase[i] = "sent", payload[i] = argument }
}

action "start" {
  params = { i = Id }
  when   = phase[i] == "sent"
  writes = { phase[i] = "running" }
}

# The result repeats the argument.
action "answer" {
  params = { i = Id }
  when   = phase[i] == "running"
  writes = { phase[i] = "answered" }
}

action "fail" {
  params = { i = Id }
  when   = phase[i] == "running"
  writes = { phase[i] = "failed", payload[i] = "plain" }
}

action "disclose" {
  params = { i = Id }
  when   = [private, phase[i] == "running"]
  writes = { phase[i] = "answered", payload[i] = "secret" }
}

action "inject" {
  kind   = "adversary"
  params = { i = Id }
  when   = [!private, phase[i] == "answered", payload[i] == "plain"]
  writes = { payload[i] = "injected" }
}

action "read" {
  params = { i = Id }
  when   = phase[i] == "answered" || phase[i] == "failed"
  writes = { phase[i] = "free", payload[i] = "plain" }
}
