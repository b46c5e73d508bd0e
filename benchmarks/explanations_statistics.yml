# Model-written answers to the bundled course's explain questions. Tune nothing on them.
sampling-why:
  right:
  - the website voters opted in so they dont reflect everyone
  - because the 500 were chosen by chance they look like the population
  - the people who bother to click are a particular kind of person, not a cross section
  - its a voluntary response so its biased however many vote
  - picking at random gives everybody the same shot so the sample mirrors the population
  - the sites visitors arent typical of the public
  wrong:
  - its quicker to check 500 answers for mistakes
  - the poll is better actually since it has way more people
  - 500 is easier to analyse than 50000
  - random samples never have any error
  - with 50000 votes there are too many outliers
  - the poll is representative because so many people took part
histograms-why:
  right:
  - otherwise the large class would dwarf the small one in every bar
  - it shows the percent of each class so the different sizes dont matter
  - raw counts would be ten times bigger for the big class, fractions can be compared directly
  - because it adjusts for how many students are in each class
  - 10 out of 20 is not the same as 10 out of 200 so you want percents
  - both graphs then add up to 100% so theyre comparable
  wrong:
  - it tells you the average mark of each class
  - frequency cant be drawn on a histogram
  - relative frequency is more accurate
  - it makes the bins the same width
  - it shows how many students got each score
  - the bigger class will have higher scores
mean-median-why:
  right:
  - the mean gets skewed by the odd mansion
  - extreme prices have very little effect on the median
  - a couple of multi million homes would drag the average way up
  - median is resistant to outliers
  - house prices have a long right tail which inflates the mean
  - the middle house stays the same no matter how pricey the top ones are
  wrong:
  - its the price that shows up most often
  - the median is always higher than the mean
  - the median is pulled up by the expensive houses
  - the mean ignores the outliers
  - the median is an exact price and the mean is only an estimate
  - more houses sell at the median than at any other price
box-plots-why:
  right:
  - it only measures the central 50 percent so an outlier is left out
  - q1 and q3 stay about where they were
  - iqr is just the spread of the middle chunk and the new value is out at the end
  - the range depends on the biggest number but the quartiles dont
  - because its q3 minus q1 and those hardly move
  - the iqr ignores the highest and lowest 25%
  wrong:
  - the iqr is very sensitive to outliers
  - the huge value gets deleted from the data
  - the iqr uses the max and the min
  - the iqr is the middle value of the data
  - because the mean doesnt change much
  - the iqr takes every value into account equally
standard-deviation-why:
  right:
  - the mean rises by 5 as well so the deviations are unchanged
  - adding a constant doesnt make the marks any more spread out
  - everyone moves up together so theyre just as far apart as before
  - the whole distribution slides over but its no wider
  - each score is still the same distance from the new average
  - the 5 cancels when you subtract the mean
  wrong:
  - standard deviation can never change
  - the scores get closer together
  - the average stays the same
  - standard deviation only depends on how many scores there are
  - the marks get more spread out
  - 5 is less than one standard deviation
probability-why:
  right:
  - each throw is separate from the ones before it
  - past flips dont change the odds, theyre independent
  - the coin doesnt remember what it did
  - tosses are independent events
  - the last five flips have no influence on this one
  - every toss starts fresh with the same two equally likely sides
  wrong:
  - the law of averages says tails has to catch up
  - the coin is on a streak so heads is more likely
  - after that many heads it has to be tails soon
  - the tosses depend on each other
  - five heads in a row is impossible with a fair coin
  - it needs to balance out to half heads and half tails
conditional-probability-why:
  right:
  - nearly everyone tested is healthy so even a small error rate gives lots of false positives
  - the base rate is so low that false alarms outnumber the sick people
  - hardly anyone has it, so the 1% of healthy people wrongly flagged is a bigger group than the sick
  - there are way more false positives than true ones because the disease is so uncommon
  - out of 10000 people about 100 healthy ones test positive and only a few ill ones
  - the prior probability of being ill is tiny
  wrong:
  - because the test is really inaccurate
  - they recovered after taking the test
  - the test misses most of the sick people
  - true positives outnumber the false positives
  - 99% of the people who test positive are sick
  - some people are immune to it
expected-value-why:
  right:
  - its a long term average so it doesnt have to be a possible result
  - roll it thousands of times and the mean will be near 3.5
  - its what youd get on average if you kept rolling
  - add up 1 to 6 and divide by 6, an average doesnt need to be on the die
  - its the balance point of all the outcomes, not a prediction for one throw
  - expected value means the mean over many trials
  wrong:
  - 3 and 4 come up more than the other numbers
  - its the outcome you should expect on the next roll
  - half the time you roll a 3 and half the time a 4
  - 3.5 is the probability of each side
  - its the number with the highest chance
  - the die is slightly biased
binomial-why:
  right:
  - p is different on each draw because cards are removed
  - what you draw first affects the later draws
  - the odds of a heart shift as the deck gets smaller
  - trials arent independent since you dont replace the cards
  - binomial needs the same probability every time and here it varies
  - taking a heart out leaves fewer hearts for the next draw
  wrong:
  - 5 trials isnt enough for a binomial
  - the number of trials isnt fixed
  - there are 52 possible outcomes instead of 2
  - the chance of a heart isnt 50%
  - the draws are independent of each other
  - you need at least 30 cards
normal-why:
  right:
  - z tells you how far from that exams mean you are in units of its sd
  - it puts the two results in the same units
  - they convert each mark to the number of sds above or below average
  - standardising takes out the different means and spreads
  - you see where you stand compared with the others who sat each exam
  - both end up on a common scale with mean 0 and sd 1
  wrong:
  - a z score is just your mark minus the top mark
  - it makes the two exams equally hard
  - they turn both marks into a score out of 100
  - z scores get rid of the outliers
  - a z score is the average of the two exams
  - they tell you how many marks you got above the pass mark
sampling-distributions-why:
  right:
  - highs and lows balance each other when you take a mean
  - one weird value cant move the average of so many very far
  - unusually big values get offset by small ones in the same sample
  - averaging smooths out the extremes
  - you divide the sd by root n
  - its very unlikely that everyone in a big sample is extreme in the same direction
  wrong:
  - the sample mean is always exactly the population mean
  - large samples have a smaller range
  - the individuals in a big sample are more alike
  - the standard error gets bigger as n grows
  - because random samples are unbiased
  - outliers are thrown out before taking the mean
confidence-intervals-why:
  right:
  - to be surer of capturing the parameter you have to include more values
  - the multiplier goes from 1.96 to 2.58 so the margin is bigger
  - you need a bigger net if you want to catch the true mean more often
  - z star is higher for 99% so you add and subtract more
  - being more certain means allowing more room for error
  - it has to cover more of the sampling distribution
  wrong:
  - it uses a bigger sample
  - the 99% interval is more precise
  - the standard deviation is bigger at 99%
  - 99% of the people in the sample have to fit inside it
  - higher confidence needs a smaller critical value
  - because we are less confident about it
hypothesis-tests-why:
  right:
  - assuming the null, what we observed would hardly ever happen
  - its really unlikely to get such a result just by chance
  - if there was really no effect youd almost never see data like this
  - the result is too extreme to put down to luck
  - it means our data dont fit with what the null predicts
  - getting this sample would be super rare if h0 was right
  wrong:
  - it proves the alternative
  - a small p means the effect is huge
  - theres only a tiny chance the null is right
  - the result would be very likely if the null were true
  - it means the experiment was done accurately
  - it shows the difference is really big
correlation-why:
  right:
  - theres a confounder, hot days increase both
  - in summer people eat more ice cream and also swim more
  - both go up when its hot out
  - the weather is a hidden variable driving the two
  - something else like the season could explain both
  - warm days mean more ice cream and more people in the water
  wrong:
  - r would need to be exactly 1 to show cause
  - eating ice cream gives swimmers cramp
  - its the drownings that cause the ice cream sales
  - the correlation is negative
  - they didnt collect enough data
  - the two arent really correlated
regression-why:
  right:
  - youd be extrapolating well past the data
  - height levels off after the teens so the trend doesnt continue
  - people dont keep growing at that rate, it would say theyre 3 metres
  - the model only covers ages 2 to 10 and 40 is nowhere near
  - thats extrapolating
  - we have no data on adults so the pattern might be different
  wrong:
  - because correlation isnt causation
  - the line doesnt fit the children well
  - 40 is inside the range of the data
  - age doesnt cause height
  - the line would predict that they are too short
  - you need more children in the sample
