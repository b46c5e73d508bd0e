# For `rasa test`. No lesson is behind these, so the words alone decide each intent.
version: "3.1"

stories:
  - story: working on a question
    steps:
      - user: "hello there tutor"
        intent: greet
      - action: action_greet
      - user: "okay, let's keep going"
        intent: next
      - action: action_next
      - user: "can I get a few exercises"
        intent: practice
      - action: action_practice
      - user: "any chance of a small hint"
        intent: hint
      - action: action_hint
      - user: "I make that 14"
        intent: answer
      - action: action_answer
      - user: "no idea, just show me"
        intent: give_up
      - action: action_give_up
      - user: "let's skip this one"
        intent: skip
      - action: action_skip
      - user: "thanks a ton"
        intent: thanks
      - action: action_thanks
      - user: "see you next week"
        intent: goodbye
      - action: action_goodbye

  - story: asking to be taught
    steps:
      - user: "what does a quartile measure?"
        intent: ask_question
      - action: action_ask_question
      - user: "could I see an example"
        intent: example
      - action: action_example
      - user: "say that more simply"
        intent: explain_again
      - action: action_explain_again
      - user: "I'd prefer a diagram"
        intent: prefer_format
      - action: action_prefer_format
      - user: "got a brain teaser for me"
        intent: puzzle
      - action: action_puzzle
      - user: "anything good to read on this"
        intent: recommend
      - action: action_recommend

  - story: steering
    steps:
      - user: "how am I doing overall"
        intent: progress
      - action: action_progress
      - user: "switch to probability please"
        intent: choose_topic
      - action: action_choose_topic
      - user: "I need regression for my exam"
        intent: set_goal
      - action: action_set_goal
      - user: "quiz me on this stuff"
        intent: test_me
      - action: action_test_me
      - user: "time for some revision"
        intent: review
      - action: action_review

  - story: around the lesson
    steps:
      - user: "what can this thing do"
        intent: help
      - action: action_help
      - user: "ugh I hate this"
        intent: frustrated
      - action: action_frustrated
      - user: "get me a real teacher"
        intent: human
      - action: action_human
      - user: "this question has a mistake"
        intent: report
      - action: action_report
      - user: "will it be sunny on Saturday"
        intent: off_topic
      - action: action_off_topic
      - user: "no thx"
        intent: deny
      - action: action_deny
      - user: "yes pls"
        intent: affirm
      - action: action_affirm

  - story: a topic named after a goal was asked for is the goal
    steps:
      - user: "I'd like to set a goal"
        intent: set_goal
      - action: action_set_goal
      - slot_was_set: [{awaiting: goal}]
      - user: "let's do regression"
        intent: choose_topic
      - action: action_set_goal
      - slot_was_set: [{awaiting: nothing}]
      - user: "let's do histograms"
        intent: choose_topic
      - action: action_choose_topic

  - story: yes accepts a proposal, once
    steps:
      - user: "teach me regression"
        intent: choose_topic
      - action: action_choose_topic
      - slot_was_set: [{awaiting: confirmation}]
      - user: "yes please"
        intent: affirm
      - action: action_accept_proposal
      - slot_was_set: [{awaiting: nothing}]
      - user: "yes"
        intent: affirm
      - action: action_affirm

  - story: a proposal can be turned down
    steps:
      - user: "teach me regression"
        intent: choose_topic
      - action: action_choose_topic
      - slot_was_set: [{awaiting: confirmation}]
      - user: "no thanks"
        intent: deny
      - action: action_deny
      - slot_was_set: [{awaiting: nothing}]

  - story: asking about a mistake, then leaving a test
    steps:
      - user: why was my answer wrong
        intent: why_wrong
      - action: action_why_wrong
      - user: please end this test
        intent: stop_test
      - action: action_stop_test

  - story: asking what is planned, and why
    steps:
      - user: which topics are coming up
        intent: plan
      - action: action_plan

  - story: correcting the style
    steps:
      - user: i would like to change my learning style please
        intent: set_style
      - action: action_set_style
