# Ordinary uses, which each wire package states as its goals.

def "has_streamed_a_task" {
  value = any([for x in Exchange : phase[x] == "ended" && told[x] == "completed" && any([for chunk in chunks[x] : chunk == "sealed"])])
}

def "has_continued_a_task" {
  value = any([for x in Exchange : is_message(call_of(x).operation) && call_of(x).found == "interrupted" && told[x] == "completed"])
}

def "has_canceled_a_stream" { value = any([for x in Exchange : phase[x] == "ended" && told[x] == "canceled"]) }

def "has_refused_a_message" { value = any([for x in Exchange : phase[x] == "answered" && messages_finished_task(call_of(x))]) }
