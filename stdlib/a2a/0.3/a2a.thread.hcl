# A user's client, the agents that work for it and for each other, and an attacker beside them.
#
# The client starts work with send_message and takes the outcome with read_result. An agent takes work on with
# open_task and ends it with complete_task. A composition bridges the pair for the side that its host plays.
model "a2a" {
  title    = "Agent2Agent Protocol"
  protocol = "a2a"
  version  = "0.3"
  not_applicable = {
    composition = "Every party here speaks A2A alone. Import this package beside another, or twice, and bridge the two."
  }
}

import "text" { from = "./text" }

# How many agents serve requests. The user's client is not one of them.
const "agents" { value = 2 }

# How many kinds of work there are. If there are several, the last is destructive.
const "capabilities" { value = 2 }

# How many tasks the agents can hold between them. With one, nothing is delegated. There is no bound on how many they serve in turn.
const "tasks" { value = 2 }

# How many of those tasks can be for the user or the attacker, and not for another task.
const "chains" { value = 1 }

# How many requests, results and notifications can be under way at once.
const "messages" { value = 1 }

# The cards ask callers for credentials. The text lets a card ask for none.
const "authentication" { value = true }

# The attacker can send requests and notifications, and steal the user's credential.
const "exposed" { value = true }

# The user's credential can expire or be revoked.
const "credential_lifecycle" { value = true }

# The first agent offers push notifications. The others never do.
const "push_notifications" { value = true }

# An agent can pause a task to ask for the user's approval.
const "in_task_authorization" { value = true }

# An agent can pause a task to ask for more input.
const "multi_turn" { value = true }

# A task can be cancelled.
const "cancellation" { value = true }

# The client can send a message again when it has missed the answer.
const "retries" { value = true }

# send_message and complete_task take any content, so that a bridge can pass on what its host has read.
const "host_content" { value = false }

# Start in mid-use: the client has the first agent's card and a credential.
const "established" { value = false }
