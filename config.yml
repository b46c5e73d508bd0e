recipe: default.v1
assistant_id: tutorloop
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: bot.rasa_side.intent_classifier.TutorIntentClassifier
  - name: bot.rasa_side.lesson_cues.LessonCues
  - name: FallbackClassifier
    threshold: 0.35
    ambiguity_threshold: 0.05

policies:
  - name: RulePolicy
    core_fallback_action_name: action_nlu_fallback
