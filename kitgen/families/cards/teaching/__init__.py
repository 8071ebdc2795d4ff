"""What the rules sheet teaches: its `rule_list`, `scenes` for each rule, and the `lesson`."""
