title: Introduction to statistics
description: >-
  Collect data, describe it, reason about chance and draw conclusions: 15 topics from sampling to the regression line.
  You need only arithmetic and a simple calculator.
attribution: This course is model-written. Its data sets are invented.
