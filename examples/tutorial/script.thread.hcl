traffic "locker" {
  json_rpc = [clause.json_rpc]

  scenario "collect_twice" {
    kind    = "keeps"
    subject = "collect.is_uncollected"
    step {
      send  = { jsonrpc = "2.0", id = 1, method = "store", params = { text = "hello" } }
      until = { result = { ticket = ticket } }
    }
    step {
      send = { jsonrpc = "2.0", id = 2, method = "collect", params = { ticket = ticket } }
      wait = "answer"
    }
    step {
      send = { jsonrpc = "2.0", id = 3, method = "collect", params = { ticket = ticket } }
      wait = "answer"
    }
  }
}
