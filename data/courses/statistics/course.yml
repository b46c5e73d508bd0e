title: Introduction to statistics
description: >-
  Collect data, describe it, reason about chance and draw conclusions: 15 topics from sampling to the regression line.
  You need only arithmetic and a simple calculator.
attribution: >-
  The text, the questions and the code that draws the pictures were written by a language model for Tutorloop. The data
  sets are invented.
