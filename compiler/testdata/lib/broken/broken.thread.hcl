const "size" { value = } # want E0003: invalid expression
