"""Tables whose players sit at their own devices. docs/online.md has the protocol.

A *person* is whoever holds one key to one table. The one who made the table is `HOST`, and is its host until
`Room.host` names another. Each function here that changes a table checks that the person may, and gives a new table.
"""
