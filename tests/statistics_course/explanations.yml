# Model-written answers to the course's explain questions, as students might type them.
# They were in view while the references and the marker were made.
sampling-why:
  right:
  - random selection avoids bias while volunteers dont
  - the people who vote picked themselves so they arent typical of everybody
  - a random sample is representative but the online poll is biased
  - only people with strong feelings bother voting, thats voluntary response bias
  - everyone has an equal chance of being chosen so theres no bias
  - the poll only gets people who wanted to answer so its biased
  - picking at random gives a sample that represents the whole population
  wrong:
  - small samples are just more accurate than big ones
  - 500 is easier to count so you make fewer errors
  - because 50,000 is too many people to analyse
  - the random sample is biased and the poll is representative
  - 500 people is a rounder number to work with
  - websites cant count that many votes
histograms-why:
  right:
  - because the classes are different sizes so you need proportions not counts
  - percentages put both classes on the same scale
  - the class of 200 would have way higher bars only because there are more students in it
  - you divide by how many are in the class so class size stops mattering
  - one class has ten times more students so raw counts cant be compared
  - it turns the counts into percentages of each class
  wrong:
  - it lets you see each students exact mark
  - it gets rid of the outliers
  - relative frequency makes the bins wider
  - because both classes are the same size
  - it shows which student got the top mark
  - it makes the histogram look symmetric
mean-median-why:
  right:
  - one multimillion dollar house can inflate the mean a lot
  - a couple of mansions would drag the mean way up but not the median
  - the mean is sensitive to outliers and the median isnt
  - because prices are right skewed so the mean ends up higher than most houses
  - really expensive houses dont affect the median much
  - outliers like luxury homes pull the mean up
  - the median is resistant to extreme prices
  wrong:
  - the median is the price that appears most often
  - expensive houses pull the median up but hardly move the mean
  - the mean is not affected by outliers
  - its simpler to work out
  - the median takes every price into account
  - the median is always bigger than the mean
box-plots-why:
  right:
  - iqr only looks at the middle 50% so outliers dont matter
  - range uses the max but the iqr uses q1 and q3 which hardly move
  - it ignores the top and bottom quarters of the data
  - because the quartiles are in the middle of the data, away from the extreme value
  - the iqr is only about the middle half of the values
  - the new value becomes the maximum, and the iqr doesnt use the maximum
  wrong:
  - the iqr averages all the values so one doesnt matter
  - because the iqr is half the range
  - the iqr depends on the maximum and minimum and the range uses the quartiles
  - huge values are mistakes so we delete them
  - iqr is the average so it gets diluted
  - the iqr can never change
standard-deviation-why:
  right:
  - everything moves up by the same amount so the spread doesnt change
  - the mean also increases by 5 so the distances from the mean are the same
  - the differences between the scores stay the same
  - it just shifts the whole distribution without stretching it
  - all the scores shift equally so they are spread out the same
  - every score is still the same distance from the mean
  wrong:
  - because the mean stays the same
  - 5 is too small to matter
  - there are still the same number of students
  - the scores get more spread out
  - five marks is hardly anything
  - standard deviation is just the average score
probability-why:
  right:
  - each toss is independent of the others
  - coins dont remember previous flips
  - what happened before has no effect on the next flip
  - the flips are independant so its always 50/50
  - every toss is an independent event
  - previous tosses have no effect on the next one
  wrong:
  - tails is due now since it has to even out
  - the tosses are dependent on each other
  - heads is on a streak so itll probably be heads
  - the earlier results affect the next toss
  - it has to balance out so tails must come soon
  - the coin must be weighted towards heads
conditional-probability-why:
  right:
  - way more people are healthy so there are more false positives than true positives
  - 1% of all the healthy people is still more than the few who are actually sick
  - because the base rate is tiny, most positives are false ones
  - so few people have it that the errors among everyone else swamp the real cases
  - the healthy group is so big that its false positives outnumber the real cases
  - very few are sick so most of the positives are false alarms
  wrong:
  - if you test positive you have a 99% chance of being sick
  - the lab probably messed up the test
  - they are infected but dont have symptoms
  - true positives outnumber the false positives
  - the test is just a bad test
  - they have it but feel fine
expected-value-why:
  right:
  - its the average you get over lots of rolls
  - in the long run the rolls average out to 3.5
  - its a weighted average of the outcomes so it doesnt have to be one of them
  - its the mean of 1 to 6, not a prediction for one throw
  - if you rolled it many times the average would be 3.5
  - expected value is a long run mean, not an actual outcome
  wrong:
  - its the most likely number to come up
  - you just round it up to 4
  - 3 and 4 get rolled the most
  - it is the result of a single roll, not the long run average
  - 3.5 is the number you are most likely to roll
  - the die sometimes lands between 3 and 4
binomial-why:
  right:
  - the probability of a heart changes after each card
  - the draws arent independent
  - without replacement each draw depends on the ones before
  - p is not constant because the deck gets smaller
  - the chance of getting a heart changes every time you take a card out
  - the cards arent replaced so the trials are dependent
  wrong:
  - there are 4 suits not 2 outcomes
  - you dont have a fixed number of trials
  - the draws are independent and the chance stays the same
  - 5 cards isnt enough
  - there are more than two suits
  - you need at least 30 trials
normal-why:
  right:
  - each one tells you how many sds above or below average you were
  - they tell you how many standard deviations above or below the mean you are
  - it puts both on the same scale using the mean and sd of each exam
  - they show how well you did relative to everyone else in each exam
  - z scores are standardised so the units dont matter
  - z measures how far you are from the mean in standard deviations
  - they convert both results to a common scale
  wrong:
  - z is the percent you got correct
  - it turns the marks into a normal distribution
  - because z scores are always between 0 and 1
  - the exam with the higher mark always has the higher z
  - a z score is your mark as a percentage
  - they make both exams normally distributed
sampling-distributions-why:
  right:
  - the highs and lows cancel each other out
  - extreme values get balanced by the rest when you take an average
  - standard error is sigma over root n so it gets smaller with bigger n
  - one outlier cant move the average of lots of values very much
  - when you average, the big values and small values cancel out
  - the extremes get averaged out in a big sample
  wrong:
  - the population gets less spread out with a big sample
  - big samples have no outliers in them
  - the standard error grows as the sample gets larger
  - because the mean is always smaller than the values
  - bigger samples make the population less variable
  - outliers never end up in large samples
confidence-intervals-why:
  right:
  - you need a bigger range to be more certain it contains the true mean
  - the z value is bigger so the margin of error is bigger
  - to be right more often you have to include more possible values
  - z goes from 1.96 to 2.576 so you go out more standard errors
  - it needs to cover more values to be more confident of catching the true mean
  - the critical value is larger for 99%
  wrong:
  - it has to hold 99% of the data
  - because the sample size is larger
  - a 99% interval is more precise
  - higher confidence needs a smaller critical value
  - it includes 99% of the people in the sample
  - more people were sampled for it
hypothesis-tests-why:
  right:
  - it means the data would be really unlikely if the null was true
  - youd almost never get a result that extreme just by chance
  - assuming h0, what we saw would be very rare
  - the result is too surprising under the null to put down to luck
  - getting this result would be very unlikely if the null hypothesis was true
  - chance alone would rarely give data like this
  wrong:
  - it means theres a very small probability that the null is true
  - it means the effect is really big
  - it proves the alternative is right
  - if the null were true this result would be very likely
  - p is the chance the null hypothesis is correct
  - a small p means a big important effect
correlation-why:
  right:
  - hot weather causes both
  - there could be a confounding variable like temperature
  - people swim more and eat more ice cream in the summer
  - something else could be behind both of them
  - both go up because of hot weather
  - a lurking variable like the season could explain both
  wrong:
  - the correlation isnt strong enough to prove it
  - its only a coincidence from a small sample
  - ice cream gives you cramps when you swim
  - drowning causes people to buy ice cream
  - r would need to be 1 for that
  - they didnt collect enough data
regression-why:
  right:
  - 40 is way outside the ages in the data so the trend might not hold
  - thats extrapolating beyond the data
  - adults stop growing so it would predict they are super tall
  - growth isnt linear forever, it levels off after the teens
  - the data only covers ages 2 to 10 so that is extrapolation
  - people dont keep growing at the same rate forever
  wrong:
  - because correlation isnt causation
  - you would need to measure more children
  - the line doesnt fit the kids well
  - forty is inside the range of the data
  - the sample of children was too small
  - age and height are not correlated in children
