- id: regression-lead
  role: lead
  type: number
  prompt: Each dot is one student. Another student revised for 6 hours. Roughly what mark would you predict?
  plot:
    kind: scatter
    x: "[2, 3, 3, 4, 5, 7, 8, 9, 9, 10]"
    y: "[47, 55, 49, 58, 59, 70, 69, 79, 73, 81]"
    x_label: Hours of revision
    y_label: Mark
    alt: Ten dots rise from 47 marks at 2 hours to 81 at 10 hours. The dot at 5 hours is at 59, and the one at 7 hours is at 70.
  answer: 64
  tolerance: 5
  hints:
    - Imagine a straight line through the middle of the dots. How high is it above 6?
  solution: About 64. Nobody in the plot revised for 6 hours, but you can run a line through the dots and read its height. Regression makes that line exact.

- id: regression-lead-predict
  role: lead
  depth: sub
  type: number
  prompt: A rule of thumb says that a seedling is 5 cm tall when planted, and grows 3 cm a week. What height does it predict after 2 weeks?
  answer: 11
  unit: cm
  mistakes:
    - answer: 6
      feedback: That is the growth. Add the height that it started with.
    - answer: 16
      feedback: Only the 3 cm comes every week. The 5 cm counts once.
  hints:
    - Start at 5, and add 3 for each week.
  solution: $5 + 3 \times 2 = 11$ cm. A regression line predicts in the same way, from a start and a rate.

- id: regression-lead-lines
  role: lead
  depth: auxiliary
  type: number
  prompt: A taxi ride costs 5 euros for 1 km, 7 euros for 2 km and 9 euros for 3 km. How many euros does each extra kilometre add?
  answer: 2
  unit: euros
  mistakes:
    - answer: 5
      feedback: The first fare includes a starting charge. Look at how the fare changes from one ride to the next.
    - answer: 3
      feedback: Part of each fare is a starting charge. Look at how the fare changes from one ride to the next.
  hints:
    - Compare the fares for 1 km and 2 km.
  solution: Each kilometre adds 2 euros. A steady step like that makes a straight line, and its size is the line's slope.

- id: regression-predict
  type: number
  cases:
    - {y: a flat's monthly rent in euros, x: its area in square metres, starts: [180, 220, 260], slopes: [7.5, 8.5, 9.5], low: 30, high: 90}
    - {y: a café's daily sales of soup, x: the temperature in °C, starts: [84, 92, 105], slopes: [-1.8, -2.4, -2.6], low: 4, high: 24}
    - {y: a child's height in cm, x: age in years, starts: [76, 78, 81], slopes: [5.8, 6.2, 6.4], low: 3, high: 11}
  variables:
    a: pick(starts)
    b: pick(slopes)
    at: integer(low + 1, high - 1)
  prompt: >-
    The line $\hat{y} = <<a>> <<"+" if b > 0 else "-">> <<abs(b)>>x$ predicts <<y>> from <<x>>. It was fitted for $x$
    from <<low>> to <<high>>. What does it predict for $x = <<at>>$? Give 1 decimal place.
  answer: <<a + b * at>>
  tolerance: 0.05
  mistakes:
    - answer: <<b * at>>
      feedback: That is the slope times $x$. The intercept is still missing.
    - answer: <<(a + b) * at>>
      feedback: Multiply only the slope by $x$, and then add the intercept.
    - answer: <<a - b * at>>
      feedback: Check the sign of the slope.
  hints:
    - Put <<at>> in the place of $x$. Multiply before you add or subtract.
    - type: number
      prompt: What is $<<b>> \times <<at>>$?
      answer: <<b * at>>
      tolerance: 0.05
  solution: $\hat{y} = <<a>> <<"+" if b > 0 else "-">> <<abs(b)>> \times <<at>> = <<a + b * at>>$. That is an average for such cases, and any one of them may differ.

- id: regression-residual
  type: number
  cases:
    - {y: a student's mark, x: hours of revision, one: student, starts: [35, 40, 44], slopes: [3, 3.5, 4], low: 2, high: 10}
    - {y: a bicycle's price in euros, x: its age in years, one: bicycle, starts: [420, 450, 480], slopes: [-25, -30, -35], low: 2, high: 9}
    - {y: a delivery's time in minutes, x: its distance in km, one: delivery, starts: [12, 15, 18], slopes: [2, 2.5, 3], low: 4, high: 14}
  variables:
    a: pick(starts)
    b: pick(slopes)
    at: integer(low, high)
    fitted: a + b * at
    actual: round(fitted) + pick([-1, 1]) * integer(3, 9)
  where:
    - abs(actual - 2 * fitted) > 1
  prompt: >-
    The line $\hat{y} = <<a>> <<"+" if b > 0 else "-">> <<abs(b)>>x$ predicts <<y>> from <<x>>. One <<one>> has
    $x = <<at>>$ and $y = <<actual>>$. What is the residual? Give it exactly, with its sign.
  answer: <<actual - fitted>>
  tolerance: 0.05
  mistakes:
    - answer: <<fitted - actual>>
      feedback: The order matters. A residual is actual minus predicted.
    - answer: <<fitted>>
      feedback: That is the prediction. The residual is how far the actual value is from it.
  hints:
    - type: number
      prompt: What does the line predict for $x = <<at>>$?
      answer: <<fitted>>
    - The residual is the actual value minus the predicted one.
  solution: >-
    The line predicts $<<a>> <<"+" if b > 0 else "-">> <<abs(b)>> \times <<at>> = <<fitted>>$. The residual is
    $<<actual>> - <<fitted>> = <<actual - fitted>>$, so this dot lies <<"above" if actual > fitted else "below">> the line.

- id: regression-slope
  type: number
  also_tests: [correlation]
  cases:
    - {x: height, y: weight, xunit: cm, yunit: kg, sign: 1, sxs: [7, 8, 9], sys: [12, 13, 15]}
    - {x: temperature, y: daily gas use, xunit: °C, yunit: kWh, sign: -1, sxs: [4, 5, 6], sys: [14, 18, 22]}
    - {x: trunk width, y: tree height, xunit: cm, yunit: m, sign: 1, sxs: [10, 12, 15], sys: [4, 5, 6]}
  variables:
    r: sign * integer(50, 85) / 100
    sx: pick(sxs)
    sy: pick(sys)
    b: r * sy / sx
  prompt: >-
    The standard deviation of <<x>> is <<sx>> <<xunit>>, and that of <<y>> is <<sy>> <<yunit>>. Their correlation is
    $<<fixed(r, 2)>>$. What is the slope of the regression line that predicts **<<y>> from <<x>>**? Give 2 decimal places.
  answer: <<b>>
  tolerance: 0.012
  mistakes:
    - answer: <<r * sx / sy>>
      feedback: The ratio is upside down. The standard deviation of what you predict goes on top.
    - answer: <<r>>
      feedback: That is the correlation, which has no units. The slope is in <<yunit>> per <<xunit>>.
    - answer: <<sign * sy / sx>>
      feedback: That would be the slope if the correlation were perfect. Bring in $r$.
    - answer: <<-b>>
      feedback: The slope has the same sign as the correlation.
  hints:
    - The slope is $b = r\,s_y / s_x$, where $y$ is the thing that you predict.
    - type: number
      prompt: Which of the numbers is $s_y$?
      answer: <<sy>>
  solution: >-
    We predict <<y>>, so that is $y$. Then $b = <<fixed(r, 2)>> \times \frac{<<sy>>}{<<sx>>} \approx <<fixed(b, 2)>>$
    <<yunit>> per <<xunit>>.

- id: regression-equation
  type: expression
  variables:
    r: pick([-0.8, -0.6, -0.5, 0.5, 0.6, 0.8])
    sx: pick([2, 3, 4, 5])
    sy: sx * pick([5, 10])
    mx: integer(8, 15)
    my: 10 * integer(10, 16)
    b: round(r * sy / sx, 1)
    a: my - b * mx
    term: '("+ " if b > 0 else "- ") + fixed(abs(b), 0 if b == round(b) else 1) + "x"'
  where:
    - a != 0
  prompt: >-
    A data set has $\bar{x} = <<mx>>$, $s_x = <<sx>>$, $\bar{y} = <<my>>$, $s_y = <<sy>>$ and $r = <<r>>$. Complete its
    regression line, $\hat{y} = \ldots$, with an expression in $x$ such as `7 + 2x`.
  answer:
    - <<a>> <<term>>
    - y = <<a>> <<term>>
  mistakes:
    - answer: <<my>> <<term>>
      feedback: The slope is right. But $\bar{y}$ is the line's height at $\bar{x}$, and the intercept is its height at 0.
    - answer: <<my + b * mx>> <<term>>
      feedback: The slope is right. Check the signs in $a = \bar{y} - b\bar{x}$.
    - answer: <<my - r * mx>> <<"+" if r > 0 else "-">> <<abs(r)>>x
      feedback: You used $r$ as the slope. Multiply it by $s_y / s_x$ first.
  hints:
    - type: number
      prompt: What is the slope, $b = r\,s_y / s_x$?
      answer: <<b>>
    - type: number
      prompt: What is the intercept, $a = \bar{y} - b\bar{x}$?
      answer: <<a>>
  solution: >-
    The slope is $b = <<r>> \times \frac{<<sy>>}{<<sx>>} = <<b>>$. The intercept is
    $a = <<my>> <<"-" if b > 0 else "+">> <<abs(b)>> \times <<mx>> = <<a>>$. So $\hat{y} = <<a>> <<term>>$.

- id: regression-meaning
  type: choice
  cases:
    - {y: weight in kg, x: age in months, things: Calves, step: a month older, verb: weigh, unit: kg, more: more, less: less, starts: [38, 42, 45], slopes: [22, 24, 27]}
    - {y: price in euros, x: age in years, things: Laptops, step: a year older, verb: cost, unit: euros, more: more, less: less, starts: [850, 920, 980], slopes: [-90, -110, -120]}
    - {y: rent in euros, x: distance from the centre in km, things: Flats, step: 1 km further out, verb: cost, unit: euros, more: more, less: less, starts: [1100, 1250], slopes: [-35, -40, -55]}
    - {y: height in cm, x: age in years, things: Saplings, step: a year older, verb: stand, unit: cm, more: taller, less: shorter, starts: [20, 25, 30], slopes: [35, 42, 48]}
  variables:
    a: pick(starts)
    b: pick(slopes)
    way: more if b > 0 else less
  prompt: >-
    <<things>> were surveyed, and the line $\hat{y} = <<a>> <<"+" if b > 0 else "-">> <<abs(b)>>x$ predicts their <<y>>
    from their <<x>>. What does its slope tell you?
  options:
    - text: <<things>> <<step>> <<verb>> <<abs(b)>> <<unit>> <<way>>, on average
      correct: true
    - text: <<things>> <<step>> <<verb>> <<a>> <<unit>> <<more>>, on average
      feedback: <<a>> is the intercept, the prediction at $x = 0$. The slope multiplies $x$.
    - text: <<things>> <<step>> always <<verb>> exactly <<abs(b)>> <<unit>> <<way>>
      feedback: That would need every dot to lie on the line. Individuals scatter round it.
    - text: <<things>> <<step>> <<verb>> <<abs(b)>>% <<way>>, on average
      feedback: A slope is measured in units of $y$ for each unit of $x$, and is not a percentage.
  hints:
    - The slope is the number that multiplies $x$. What are its units?
    - Work out the predictions for $x = 1$ and $x = 2$, and compare them. Will every individual match its prediction?
  solution: >-
    The slope is $<<b>>$, so each extra unit of $x$ <<"raises" if b > 0 else "lowers">> the prediction by <<abs(b)>>
    <<unit>>. That is an average difference, and individuals vary round it.

- id: regression-extrapolation
  type: multiple
  cases:
    - {x: Age (years), y: Height (cm), what: a child's height from age, unit: years, lows: [4, 5], span: 8, a: 78, b: 6, noise: 3, far: [25, 30, 40]}
    - {x: Temperature (°C), y: Drinks sold, what: sales of cold drinks from the temperature, unit: °C, lows: [16, 18, 20], span: 8, a: -40, b: 6, noise: 5, far: [0, 4, 42]}
    - {x: Weeks of training, y: Time (minutes), what: a runner's 5 km time from the weeks of training, unit: weeks, lows: [2, 3, 4], span: 8, a: 36, b: -0.8, noise: 0.6, far: [30, 40, 52]}
  variables:
    low: pick(lows)
    xs: "[low + i for i in range(span + 1)]"
    ys: "[round(a + b * v + e, 1) for v, e in zip(xs, normals(0, noise, span + 1))]"
    inside: distinct(low + 1, low + span - 1, 3)
    outside: shuffled(far)
    k: integer(1, 3)
    asked: inside[:k] + outside[:4 - k]
  prompt: This line predicts <<what>>. Choose every value for which these data give you good reason to trust its prediction.
  plot:
    kind: scatter
    x: xs
    y: ys
    line: "[intercept(xs, ys), slope(xs, ys)]"
    x_label: <<x>>
    y_label: <<y>>
    alt: Nine dots close to a straight line, from <<low>> to <<low + span>> <<unit>>.
  options:
    - text: <<asked[0]>> <<unit>>
      correct: true
    - text: <<asked[1]>> <<unit>>
      correct: <<k > 1>>
      feedback: <<"" if k > 1 else "Are there dots on both sides of " + fixed(asked[1], 0) + "?">>
    - text: <<asked[2]>> <<unit>>
      correct: <<k > 2>>
      feedback: <<"" if k > 2 else "Are there dots on both sides of " + fixed(asked[2], 0) + "?">>
    - text: <<asked[3]>> <<unit>>
      feedback: No dot is anywhere near <<asked[3]>>, so nothing shows that the trend holds there.
  hints:
    - The formula gives a number for any $x$. But where has the pattern actually been seen?
    - Read the smallest and the largest $x$ off the plot.
  solution: >-
    The data run from <<low>> to <<low + span>> <<unit>>, so the line can be trusted at <<join(sorted(inside[:k]), " and ")>>.
    Using it at <<join(sorted(outside[:4 - k]), " or ")>> would be extrapolation, however well it fits the dots.

- id: regression-r-squared
  type: number
  cases:
    - {x: engine size, y: fuel use, sign: 1}
    - {x: altitude, y: temperature, sign: -1}
    - {x: floor area, y: house prices, sign: 1}
    - {x: weekly training, y: race times, sign: -1}
  variables:
    r: sign * integer(40, 92) / 100
  where:
    - abs(r**2 - 0.5) > 0.02
    - abs(1 - r**2 - abs(r)) > 0.02
  prompt: >-
    The correlation between <<x>> and <<y>> in a data set is $<<fixed(r, 2)>>$. What percentage of the variation in <<y>>
    does the regression line account for? Give the nearest whole percent.
  answer: <<100 * r**2>>
  unit: "%"
  tolerance: 0.6
  mistakes:
    - answer: <<100 * abs(r)>>
      feedback: That is the size of the correlation itself. The share accounted for is smaller.
    - answer: <<100 - 100 * r**2>>
      feedback: That is the share left over in the residuals.
    - answer: <<-100 * r**2>>
      feedback: A square is never negative, and nor is a share.
  hints:
    - The share of the variation that the line accounts for is $r^2$.
    - Multiply $<<fixed(r, 2)>>$ by itself, then turn the result into a percentage.
  solution: >-
    $r^2 = (<<fixed(r, 2)>>)^2 = <<r**2>>$, or about **<<round(100 * r**2)>>%**. The rest is scatter round the line.

- id: regression-plug-in
  depth: sub
  type: number
  variables:
    a: integer(4, 12)
    b: integer(2, 5)
    at: integer(2, 6)
  prompt: A plant's height in cm after $x$ weeks is predicted by $\hat{y} = <<a>> + <<b>>x$. What is the prediction for <<at>> weeks?
  answer: <<a + b * at>>
  unit: cm
  mistakes:
    - answer: <<(a + b) * at>>
      feedback: Multiply only the <<b>> by <<at>>, and then add <<a>>.
    - answer: <<b * at>>
      feedback: Now add the intercept, <<a>>.
  hints:
    - Work out $<<b>> \times <<at>>$ first.
  solution: $<<a>> + <<b>> \times <<at>> = <<a + b * at>>$ cm.

- id: regression-rise
  depth: auxiliary
  type: number
  variables:
    a: integer(2, 6)
    b: integer(2, 5)
    first: integer(1, 3)
    run: integer(2, 5)
  prompt: >-
    A taxi's fares lie on a straight line. A ride of <<first>> km costs <<a + b * first>> euros, and one of <<first + run>> km
    costs <<a + b * (first + run)>> euros. What is the slope, in euros per km?
  answer: <<b>>
  mistakes:
    - answer: <<b * run>>
      feedback: That is the whole rise. Share it among the <<run>> extra kilometres.
    - answer: <<(a + b * first) / first>>
      feedback: A fare includes the starting charge. Use the differences between the two rides.
  hints:
    - Divide the extra cost by the extra distance.
  solution: The fare rises by <<b * run>> euros over <<run>> km, and $<<b * run>> \div <<run>> = <<b>>$.

- id: regression-read-line
  depth: supplementary
  type: choice
  variables:
    rate: pick([10, 12, 15])
    at: integer(3, 5)
    xs: "[v for v in range(1, 8) if v != at]"
    ys: "[rate * v + e for v, e in zip(xs, shuffled([-3, -2, -1, 1, 2, 3]))]"
  prompt: Each dot is a walk, and the line follows their trend. About how long would a walk of <<at>> km take?
  plot:
    kind: scatter
    x: xs
    y: ys
    line: "[intercept(xs, ys), slope(xs, ys)]"
    x_label: Distance (km)
    y_label: Time (minutes)
    alt: Walks of <<xs>> km took <<ys>> minutes. A straight line runs through the dots.
  options:
    - text: <<rate * at>> minutes
      correct: true
    - text: <<rate * (at - 2)>> minutes
      feedback: The line is at that height for a shorter walk.
    - text: <<rate * (at + 2)>> minutes
      feedback: The line is at that height for a longer walk.
    - text: <<at>> minutes
      feedback: That is the distance. Read the time on the left-hand scale.
  hints:
    - Find <<at>> along the bottom, go up to the line, then look across to the left.
  solution: Above <<at>> km, the line is at about <<rate * at>> minutes.

- id: regression-puzzle
  type: number
  prompt: What score does the regression line predict in round two, for a player who scored 70 in round one?
  answer: 60
  mistakes:
    - answer: 70
      feedback: That would need a perfect correlation. What is the slope here?
    - answer: 50
      feedback: That would be right if round one told you nothing, with $r = 0$.
    - answer: 35
      feedback: That is the slope times 70. The line has an intercept too.
  hints:
    - The slope is $r\,s_y / s_x$, and the line passes through the two means, (50, 50).
  solution: >-
    The line is $\hat{y} = 25 + 0.5x$. A 70 is followed on average by 60, and a 30 by 40, with no coach at all. An
    extreme round is part skill and part luck, and the luck doesn't repeat. This is **regression to the mean**, and it
    gave the regression line its name.

- id: regression-why
  type: explain
  prompt: >-
    A line fitted to children aged 2 to 10 predicts height from age very well. Why should you not use it for a
    40-year-old?
  answer:
    - 40 is far outside the range of the data, where the trend may not hold.
    - That would be extrapolation beyond the data.
    - Adults stop growing, so the line would predict someone far too tall.
    - Growth does not stay linear forever.
    - That is extrapolation.
    - The data only cover ages 2 to 10.
    - People stop growing, so the trend does not continue.
  mistakes:
    - answer: Correlation does not imply causation.
      feedback: True, but a prediction needs no cause. Which ages has the line been tested on?
    - answer: The sample is too small, and measuring more children would fix it.
      feedback: A million children would not help. Which ages has the line been tested on?
    - answer: The correlation is too weak, so the line fits the children badly.
      feedback: It fits the children very well. Which ages has it been tested on?
  hints:
    - Children grow about 6 cm a year. What would the line say after 30 more years?
  solution: >-
    At 6 cm a year, the line makes a 40-year-old over 3 m tall. The data say nothing about ages that they do not cover.
