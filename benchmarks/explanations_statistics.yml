# Model-written answers to the bundled course's explain questions, written after the marker was fixed.
# Tune nothing on them.
sampling-why:
  right:
  - the website voters opted in so they dont reflect everyone
  - because the 500 were chosen by chance they look like the population
  wrong:
  - its quicker to check 500 answers for mistakes
  - the poll is better actually since it has way more people
histograms-why:
  right:
  - otherwise the large class would dwarf the small one in every bar
  - it shows the percent of each class so the different sizes dont matter
  wrong:
  - it tells you the average mark of each class
  - frequency cant be drawn on a histogram
mean-median-why:
  right:
  - the mean gets skewed by the odd mansion
  - extreme prices have very little effect on the median
  wrong:
  - its the price that shows up most often
  - the median is always higher than the mean
box-plots-why:
  right:
  - it only measures the central 50 percent so an outlier is left out
  - q1 and q3 stay about where they were
  wrong:
  - the iqr is very sensitive to outliers
  - the huge value gets deleted from the data
standard-deviation-why:
  right:
  - the mean rises by 5 as well so the deviations are unchanged
  - adding a constant doesnt make the marks any more spread out
  wrong:
  - standard deviation can never change
  - the scores get closer together
probability-why:
  right:
  - each throw is separate from the ones before it
  - past flips dont change the odds, theyre independent
  wrong:
  - the law of averages says tails has to catch up
  - the coin is on a streak so heads is more likely
conditional-probability-why:
  right:
  - nearly everyone tested is healthy so even a small error rate gives lots of false positives
  - the base rate is so low that false alarms outnumber the sick people
  wrong:
  - because the test is really inaccurate
  - they recovered after taking the test
expected-value-why:
  right:
  - its a long term average so it doesnt have to be a possible result
  - roll it thousands of times and the mean will be near 3.5
  wrong:
  - 3 and 4 come up more than the other numbers
  - its the outcome you should expect on the next roll
binomial-why:
  right:
  - p is different on each draw because cards are removed
  - what you draw first affects the later draws
  wrong:
  - 5 trials isnt enough for a binomial
  - the number of trials isnt fixed
normal-why:
  right:
  - z tells you how far from that exams mean you are in units of its sd
  - it puts the two results in the same units
  wrong:
  - a z score is just your mark minus the top mark
  - it makes the two exams equally hard
sampling-distributions-why:
  right:
  - highs and lows balance each other when you take a mean
  - one weird value cant move the average of so many very far
  wrong:
  - the sample mean is always exactly the population mean
  - large samples have a smaller range
confidence-intervals-why:
  right:
  - to be surer of capturing the parameter you have to include more values
  - the multiplier goes from 1.96 to 2.58 so the margin is bigger
  wrong:
  - it uses a bigger sample
  - the 99% interval is more precise
hypothesis-tests-why:
  right:
  - assuming the null, what we observed would hardly ever happen
  - its really unlikely to get such a result just by chance
  wrong:
  - it proves the alternative
  - a small p means the effect is huge
correlation-why:
  right:
  - theres a confounder, hot days increase both
  - in summer people eat more ice cream and also swim more
  wrong:
  - r would need to be exactly 1 to show cause
  - eating ice cream gives swimmers cramp
regression-why:
  right:
  - youd be extrapolating well past the data
  - height levels off after the teens so the trend doesnt continue
  wrong:
  - because correlation isnt causation
  - the line doesnt fit the children well
