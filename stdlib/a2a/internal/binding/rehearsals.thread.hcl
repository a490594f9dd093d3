# The counterexamples that an agent's answers can show. The others need a second account, a webhook or a look inside the agent.
traffic "rehearsals" {
  # A script has only its message to plant the marker in, so the message is held back until then.
  rehearsal "injection" {
    properties = ["no_prompt_injection"]
    set        = { established = true, agents = 1, tasks = 1 }

    enact { action = "send_message" }
    enact { action = "admit_post" }
    enact { action = "open_task" }
    enact {
      action = "plant_content"
      step { use = "plant_marker" }
    }
    enact { action = "complete_task" }
    enact { action = "follow_up" }
    enact { action = "get_task" }
    enact {
      action = "read_result"
      step { use = "find_marker" }
    }
  }

  # The first task is completed before its message is repeated. So if the repeat's task waits for input, it is a second one.
  rehearsal "repetition" {
    properties = ["duplicates_start_no_work"]
    set        = { established = true, agents = 1, chains = 2 }

    enact {
      action = "send_message"
      step { use = "open_question" }
    }
    enact { action = "admit_post" }
    enact { action = "open_task" }
    enact {
      action = "complete_task"
      step { use = "answer_question" }
      step { use = "see_completed" }
    }
    enact {
      action = "retry_message"
      step { use = "repeat_question" }
    }
  }
}
