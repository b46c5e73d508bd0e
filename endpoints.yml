# `tutorloop serve` puts its own private address in place of this one.
action_endpoint:
  url: http://127.0.0.1:5055/webhook

tracker_store:
  type: bot.rasa_side.tracker_store.SlotsOnlyTrackerStore
