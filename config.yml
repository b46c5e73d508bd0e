recipe: default.v1
assistant_id: tutorloop
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: bot.rasa_side.intent_classifier.TutorIntentClassifier
  - name: bot.rasa_side.lesson_cues.LessonCues
    # An answer or a giving-up can cost mastery, so the tutor asks first unless it is this sure.
    costly_threshold: 0.55
  - name: FallbackClassifier
    threshold: 0.25
    ambiguity_threshold: 0.0

policies:
  - name: RulePolicy
    core_fallback_action_name: action_nlu_fallback
