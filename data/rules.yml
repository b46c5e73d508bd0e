version: "3.1"

rules:
  # Sub-dialogues: what the tutor has just asked for changes what the reply means.
  - rule: a topic, named when a goal was asked for, is the goal
    condition:
      - slot_was_set: [{awaiting: goal}]
    steps: [{intent: choose_topic}, {action: action_set_goal}]
  - rule: yes accepts a proposal
    condition:
      - slot_was_set: [{awaiting: confirmation}]
    steps: [{intent: affirm}, {action: action_accept_proposal}]
  # Those two actions change the slot, so their own rules no longer match once they have run.
  - rule: listen after setting a goal
    steps: [{action: action_set_goal}]
  - rule: listen after accepting a proposal
    steps: [{action: action_accept_proposal}]

  # Otherwise every intent has its own action, at any point.
  - rule: answer
    steps: [{intent: answer}, {action: action_answer}]
  - rule: ask_question
    steps: [{intent: ask_question}, {action: action_ask_question}]
  - rule: next
    steps: [{intent: next}, {action: action_next}]
  - rule: practice
    steps: [{intent: practice}, {action: action_practice}]
  - rule: hint
    steps: [{intent: hint}, {action: action_hint}]
  - rule: example
    steps: [{intent: example}, {action: action_example}]
  - rule: puzzle
    steps: [{intent: puzzle}, {action: action_puzzle}]
  - rule: explain_again
    steps: [{intent: explain_again}, {action: action_explain_again}]
  - rule: prefer_format
    steps: [{intent: prefer_format}, {action: action_prefer_format}]
  - rule: set_style
    steps: [{intent: set_style}, {action: action_set_style}]
  - rule: give_up
    steps: [{intent: give_up}, {action: action_give_up}]
  - rule: why_wrong
    steps: [{intent: why_wrong}, {action: action_why_wrong}]
  - rule: skip
    steps: [{intent: skip}, {action: action_skip}]
  - rule: progress
    steps: [{intent: progress}, {action: action_progress}]
  - rule: plan
    steps: [{intent: plan}, {action: action_plan}]
  - rule: choose_topic
    steps: [{intent: choose_topic}, {action: action_choose_topic}]
  - rule: set_goal
    steps: [{intent: set_goal}, {action: action_set_goal}]
  - rule: test_me
    steps: [{intent: test_me}, {action: action_test_me}]
  - rule: stop_test
    steps: [{intent: stop_test}, {action: action_stop_test}]
  - rule: review
    steps: [{intent: review}, {action: action_review}]
  - rule: recommend
    steps: [{intent: recommend}, {action: action_recommend}]
  - rule: human
    steps: [{intent: human}, {action: action_human}]
  - rule: report
    steps: [{intent: report}, {action: action_report}]
  - rule: off_topic
    steps: [{intent: off_topic}, {action: action_off_topic}]
  - rule: greet
    steps: [{intent: greet}, {action: action_greet}]
  - rule: thanks
    steps: [{intent: thanks}, {action: action_thanks}]
  - rule: goodbye
    steps: [{intent: goodbye}, {action: action_goodbye}]
  - rule: affirm
    steps: [{intent: affirm}, {action: action_affirm}]
  - rule: deny
    steps: [{intent: deny}, {action: action_deny}]
  - rule: help
    steps: [{intent: help}, {action: action_help}]
  - rule: frustrated
    steps: [{intent: frustrated}, {action: action_frustrated}]
  - rule: nlu_fallback
    steps: [{intent: nlu_fallback}, {action: action_nlu_fallback}]
