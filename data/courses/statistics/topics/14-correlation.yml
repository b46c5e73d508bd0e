- id: correlation-lead
  role: lead
  type: choice
  prompt: Each dot is one day at a kiosk. What does the picture tell you?
  plot:
    kind: scatter
    x: "[14, 16, 18, 19, 21, 23, 24, 26, 28, 30]"
    y: "[22, 35, 28, 48, 41, 62, 50, 71, 64, 85]"
    x_label: Temperature (°C)
    y_label: Ice creams sold
    alt: Ten dots zigzag upwards, from 22 ice creams at 14 degrees to 85 at 30 degrees.
  options:
    - text: Hotter days tend to sell more
      correct: true
    - text: A hotter day always sells more
      feedback: Compare the days at 23 °C and 24 °C.
    - text: Hotter days tend to sell fewer
      feedback: The hotter days are on the right. Are their dots higher or lower?
    - text: Heat and sales are unrelated
      feedback: The dots zigzag, but compare the left half with the right half.
  hints:
    - Read the dots from left to right. Is there a trend, and are there exceptions?
  solution: Sales tend to rise with temperature, with exceptions. The pattern has a direction and a strength, and one number can capture both.

- id: correlation-lead-votes
  role: lead
  depth: sub
  type: choice
  prompt: Taller people tend to be heavier. Which person goes **against** that trend?
  options:
    - text: Taller than average, and lighter than average
      correct: true
    - text: Taller than average, and heavier than average
      feedback: That is just what the trend leads you to expect.
    - text: Shorter than average, and lighter than average
      feedback: If taller goes with heavier, then shorter goes with lighter. This person fits.
  hints:
    - The trend says that height and weight are usually on the same side of their averages.
  solution: Being on the same side of both averages fits the trend. Being above one and below the other goes against it.

- id: correlation-lead-reading
  role: lead
  depth: auxiliary
  type: number
  prompt: Each dot is one child. How old is the tallest child?
  plot:
    kind: scatter
    x: "[4, 6, 8, 10]"
    y: "[102, 115, 138, 132]"
    x_label: Age (years)
    y_label: Height (cm)
    alt: Four dots, at age 4 and 102 cm, age 6 and 115 cm, age 8 and 138 cm, and age 10 and 132 cm.
  answer: 8
  unit: years
  mistakes:
    - answer: 10
      feedback: That is the oldest child, furthest to the right. The tallest is the highest dot.
  hints:
    - Find the highest dot, then look straight down from it.
  solution: The highest dot is above the 8. Each dot carries two numbers, one across and one up.

- id: correlation-estimate
  type: choice
  variables:
    size: pick([0.5, 0.95])
    sign: pick([1, -1])
    raw: normals(0, 1, 40)
    noise: normals(0, 1, 40)
    # Take the chance trend out of the noise and scale it, so that r comes out as intended.
    drift: slope(raw, noise)
    scatter: "[b - drift * a for a, b in zip(raw, noise)]"
    weight: sqrt(1 - size**2) * stdev(raw) / stdev(scatter)
    xs: "[round(50 + 10 * a, 1) for a in raw]"
    ys: "[round(50 + 10 * (sign * size * a + weight * b), 1) for a, b in zip(raw, scatter)]"
    other: 0.5 if size == 0.95 else 0.95
  where:
    - max([abs(a) for a in raw]) < 2.6
  prompt: Which value is closest to the correlation of these dots?
  plot:
    kind: scatter
    x: xs
    y: ys
    x_label: x
    y_label: y
    alt: Forty dots in a <<"narrow band" if size == 0.95 else "wide, loose cloud">> that <<"rises" if sign == 1 else "falls">> to the right.
  options:
    - text: $<<sign * size>>$
      correct: true
    - text: $<<-sign * size>>$
      feedback: Check the direction. Do the dots rise or fall to the right?
    - text: $<<sign * other>>$
      feedback: The direction is right. Now judge how tightly the dots hug a line.
    - text: $<<-sign * other>>$
      feedback: Check both the direction of the dots and how tightly they hug a line.
  hints:
    - Settle the sign first. Rising to the right is positive, and falling is negative.
    - A narrow band has a size near 1. A loose cloud with a visible tilt is nearer 0.5.
  solution: >-
    The dots <<"rise" if sign == 1 else "fall">> to the right, so $r$ is <<"positive" if sign == 1 else "negative">>. They
    form a <<"narrow band" if size == 0.95 else "loose cloud">>, so $<<sign * size>>$ fits best.

- id: correlation-strongest
  type: choice
  variables:
    sizes: "[integer(78, 96) / 100, integer(55, 72) / 100, integer(25, 45) / 100, integer(2, 12) / 100]"
    signs: "[pick([-1, -1, 1]), 1, -1, pick([-1, 1])]"
    rs: "[a * b for a, b in zip(sizes, signs)]"
    strongest: pick([1, 1, 0])
    best: 0 if strongest == 1 else 3
    worst: 3 - best
  prompt: Four studies report these correlations. Which shows the **<<"strongest" if strongest == 1 else "weakest">>** straight-line relationship?
  options:
    - text: $r = <<fixed(rs[best], 2)>>$
      correct: true
    - text: $r = <<fixed(rs[1], 2)>>$
      feedback: Being positive doesn't make it strong or weak. Compare the distances from 0.
    - text: $r = <<fixed(rs[2], 2)>>$
      feedback: The minus sign gives only the direction. Compare the distances from 0.
    - text: $r = <<fixed(rs[worst], 2)>>$
      feedback: That is the opposite extreme. The relationship is weak near 0, and strong near −1 or 1.
  hints:
    - The sign tells you the direction, and nothing about the strength.
    - Cover up the signs, and compare what is left.
  solution: Strength is the distance from 0, whatever the sign. $<<fixed(rs[best], 2)>>$ is the <<"furthest from" if strongest == 1 else "closest to">> 0.

- id: correlation-from-summary
  type: number
  cases:
    - {things: students, x: hours of revision, y: exam mark, sign: 1, sxs: [2, 3, 4], sys: [8, 10, 12]}
    - {things: used cars, x: age in years, y: top speed in km/h, sign: -1, sxs: [3, 4, 5], sys: [10, 15]}
    - {things: days, x: temperature, y: bowls of soup sold, sign: -1, sxs: [4, 5, 6], sys: [10, 12, 15]}
    - {things: trees, x: trunk width in cm, y: height in m, sign: 1, sxs: [8, 10], sys: [3, 4, 5]}
  variables:
    n: pick([6, 8, 9, 11])
    sx: pick(sxs)
    sy: pick(sys)
    total: round(sign * integer(45, 90) / 100 * (n - 1) * sx * sy)
    r: total / ((n - 1) * sx * sy)
  prompt: >-
    For <<n>> <<things>>, $x$ is <<x>> and $y$ is <<y>>. The products $(x - \bar{x})(y - \bar{y})$ add up to $<<total>>$.
    The sample standard deviations are $s_x = <<sx>>$ and $s_y = <<sy>>$. What is $r$? Give 2 decimal places.
  answer: <<r>>
  tolerance: 0.01
  mistakes:
    - answer: <<total / (n * sx * sy)>>
      feedback: Divide by $n - 1$, as for a sample standard deviation.
    - answer: <<total / (sx * sy)>>
      feedback: A correlation lies between −1 and 1. You have not yet divided by $n - 1$.
    - answer: <<-r>>
      feedback: The correlation has the same sign as the sum of the products.
  hints:
    - Divide the sum of the products by $(n-1)\, s_x\, s_y$.
    - type: number
      prompt: What is $(n-1)\, s_x\, s_y$?
      answer: <<(n - 1) * sx * sy>>
  solution: >-
    $r = \frac{<<total>>}{<<n - 1>> \times <<sx>> \times <<sy>>} \approx <<fixed(r, 2)>>$. The larger $x$ is, the
    <<"larger" if sign == 1 else "smaller">> $y$ tends to be.

- id: correlation-from-data
  type: number
  also_tests: [standard-deviation]
  variables:
    a: integer(1, 3)
    b: integer(2, 5)
    mx: integer(4, 9)
    my: integer(10, 20)
    dx: "[-a, -a, 0, a, a]"
    dy: shuffled([-b, -b, 0, b, b])
    xs: "[mx + d for d in dx]"
    ys: "[my + d for d in dy]"
    products: "[u * v for u, v in zip(dx, dy)]"
    r: sum(products) / (4 * a * b)
  where:
    - 0.2 < abs(r) < 0.9
  prompt: |
    Find the correlation of these five pairs, to 2 decimal places. To save you time, $\bar{x} = <<mx>>$, $\bar{y} = <<my>>$ and $s_y = <<b>>$.

    | $x$ | $y$ |
    |---|---|
    | <<xs[0]>> | <<ys[0]>> |
    | <<xs[1]>> | <<ys[1]>> |
    | <<xs[2]>> | <<ys[2]>> |
    | <<xs[3]>> | <<ys[3]>> |
    | <<xs[4]>> | <<ys[4]>> |
  answer: <<r>>
  tolerance: 0.01
  mistakes:
    - answer: <<0.8 * r>>
      feedback: Divide by $n - 1$, not by $n$.
    - answer: <<-r>>
      feedback: Check the signs of your products. Two negative distances give a positive product.
    - answer: <<4 * r>>
      feedback: You have not yet divided by $n - 1$.
  hints:
    - type: number
      prompt: For each pair, multiply $x - \bar{x}$ by $y - \bar{y}$. What do the five products add up to?
      answer: <<sum(products)>>
    - type: number
      prompt: What is the sample standard deviation $s_x$?
      answer: <<a>>
    - Divide the sum of the products by $(n-1)\, s_x\, s_y$.
  solution: >-
    The distances from the means are $<<dx>>$ for $x$, and $<<dy>>$ for $y$. Their products are $<<products>>$, with sum
    $<<sum(products)>>$. Also $s_x = \sqrt{<<4 * a**2>>/4} = <<a>>$. So
    $r = \frac{<<sum(products)>>}{4 \times <<a>> \times <<b>>} = <<r>>$.

- id: correlation-units
  type: number
  cases:
    - {pair: "height in metres and arm span in metres", sign: 1, change: "Every height is converted to centimetres.", factor: 100, shift: 0, why: "New units only relabel an axis"}
    - {pair: "a car's weight in kg and its fuel economy", sign: -1, change: "Every weight is converted to tonnes (1,000 kg).", factor: 0.001, shift: 0, why: "New units only relabel an axis"}
    - {pair: "hours of study and marks", sign: 1, change: "The teacher doubles every mark.", factor: 2, shift: 0, why: "Doubling stretches the distances from the mean and the standard deviation alike"}
    - {pair: "days absent and marks", sign: -1, change: "The teacher adds 5 to every mark.", factor: 1, shift: 5, why: "Adding 5 moves the mean too, so the distances from it are unchanged"}
    - {pair: "altitude and temperature", sign: -1, change: "The two axes of the plot are swapped.", factor: -1, shift: 0, why: "The formula treats the two variables alike"}
    - {pair: "a flat's floor area and its rent", sign: 1, change: "Every rent is halved.", factor: 0.5, shift: 0, why: "Halving shrinks the distances from the mean and the standard deviation alike"}
    - {pair: "hours of practice and right answers out of 20", sign: 1, change: "The teacher records wrong answers instead of right ones.", factor: 1, shift: 0, why: ""}
    - {pair: "hours of use and the charge left in a phone", sign: -1, change: "The charge used up is recorded instead of the charge left.", factor: 1, shift: 0, why: ""}
  variables:
    r: sign * integer(42, 88) / 100
    flipped: why == ""
  prompt: In a data set, the correlation between <<pair>> is $<<fixed(r, 2)>>$. <<change>> What is the correlation now?
  answer: <<-r if flipped else r>>
  tolerance: 0.001
  mistakes:
    - answer: <<r * factor + shift>>
      feedback: Picture the scatter plot before and after. Do the dots change direction, or hug a line any more or less closely?
  hints:
    - The correlation has no units. It measures only the direction of the dots, and how closely they follow a line.
    - Imagine redrawing the plot. What happens to the pattern, apart from the labels on the axes?
  solution: >-
    <<"High values become low ones, so the plot turns upside down" if flipped else why>>. The dots follow a line just as
    closely as before, so $r$ <<"only changes sign, to" if flipped else "is still">> $<<fixed(-r if flipped else r, 2)>>$.

- id: correlation-cause
  type: choice
  cases:
    - {finding: "Among primary school children, those with bigger feet read better.", lurker: "The children differ in age", direct: "Growing feet improve reading", reverse: "Reading makes the feet grow", why: "Age drives both foot size and reading skill"}
    - {finding: "Fires attended by more firefighters end with more damage.", lurker: "Some fires are bigger to begin with", direct: "Firefighters cause most of the damage", reverse: "Sending fewer crews would limit damage", why: "The size of the fire drives both the crew and the damage"}
    - {finding: "In weeks when more cold drinks are sold, more swimmers need rescuing.", lurker: "Hot weeks fill the beaches", direct: "Cold drinks weaken swimmers", reverse: "Rescues make people thirsty", why: "Hot weather drives both drinking and swimming"}
    - {finding: "Towns with more bakeries have more road accidents.", lurker: "Towns differ in population", direct: "Bakeries distract passing drivers", reverse: "Accidents attract new bakeries", why: "A town's population drives both counts"}
    - {finding: "Countries with more dishwashers per person have longer lives.", lurker: "Some countries are far richer", direct: "Dishwashers add years to a life", reverse: "Washing up by hand is deadly", why: "Wealth pays for both appliances and health care"}
    - {finding: "In months when more gloves are sold, more people catch flu.", lurker: "Some of the months are in winter", direct: "New gloves spread the virus", reverse: "Flu sends people glove shopping", why: "The season drives both glove sales and flu"}
  prompt: <<finding>> The correlation is strong, and the data set is large. What is the most sensible explanation?
  options:
    - text: <<lurker>>
      correct: true
    - text: <<direct>>
      feedback: That reads cause into a correlation. Could something else be driving both?
    - text: <<reverse>>
      feedback: That still assumes that one of the two acts on the other. Look for a third thing.
    - text: It must be a coincidence
      feedback: A strong pattern in a large data set is unlikely to be luck. It can be real without being cause and effect.
  hints:
    - Nobody ran an experiment here, so the cases may differ in many other ways.
    - Look for a lurking variable, one that pushes both things up.
  solution: <<why>>. That makes it a lurking variable. The correlation is real, but changing one of the two would not be expected to change the other.

- id: correlation-cautions
  type: choice
  cases:
    - {shape: arch}
    - {shape: valley}
    - {shape: outlier}
    - {shape: line}
  variables:
    wobble: normals(0, 1, 15)
    across: normals(0, 1, 15)
    tilt: pick([1, -1])
    xs: '[round(5 + across[i], 1) if i < 14 else 20 for i in range(15)] if shape == "outlier" else [i + 1 for i in range(15)]'
    trend: '[10 + tilt * 0.8 * (x - 8) if shape == "line" else 16 - (x - 8)**2 / 4 if shape == "arch" else 4 + (x - 8)**2 / 4 for x in xs]'
    ys: '[round(5 + wobble[i], 1) if i < 14 else 20 for i in range(15)] if shape == "outlier" else [round(t + 0.8 * w, 1) for t, w in zip(trend, wobble)]'
    r: correlation(xs, ys)
    curved: shape == "arch" or shape == "valley"
  where:
    - shape != "outlier" or abs(correlation(xs[:14], ys[:14])) < 0.25
    - not curved or 0.01 < abs(r) < 0.1
  prompt: These dots have $r = <<fixed(r, 2)>>$. What should you conclude?
  plot:
    kind: scatter
    x: xs
    y: ys
    x_label: x
    y_label: y
    alt: >-
      <<"Fourteen dots in a shapeless clump, and one far away at the top right." if shape == "outlier"
      else "Fifteen dots in a narrow, straight band." if shape == "line"
      else "Fifteen dots that rise, then fall." if shape == "arch" else "Fifteen dots that fall, then rise.">>
  options:
    - text: There is a strong straight-line relationship
      correct: <<shape == "line">>
      feedback: <<"" if shape == "line" else "Look at the plot as well as the number. Do most of the dots follow one straight line?">>
    - text: There is a strong relationship, but it is curved
      correct: <<curved>>
      feedback: <<"" if curved else "Trace the dots from left to right. Is there really a bend?">>
    - text: One unusual dot creates most of the correlation
      correct: <<shape == "outlier">>
      feedback: <<"" if shape == "outlier" else "Cover any one dot with your finger. Does the pattern change?">>
    - text: There is no relationship of any kind
      feedback: <<"An r near 0 rules out only a straight-line trend. Look at the plot." if curved else "This r is far from 0. Look at the plot to see why.">>
  hints:
    - The correlation measures only straight-line patterns, and is easily swayed. Trust the plot first.
    - Is there a bend? Would the pattern survive without its most extreme dot?
  solution: >-
    <<"The dots follow a clear curve. Its rising and falling halves cancel, so $r$ is near 0 although the relationship is strong." if curved
    else "The dots lie in a narrow, straight band with no outlier, so $r$ is a fair summary of a strong relationship." if shape == "line"
    else "Without the far dot, the correlation is only $" + fixed(correlation(xs[:14], ys[:14]), 2) + "$. That one outlier creates the rest.">>

- id: correlation-one-vote
  depth: sub
  type: number
  variables:
    mx: pick([10, 20])
    my: pick([30, 50])
    dx: pick([-4, -3, -2, 2, 3, 4])
    dy: pick([-5, -3, -2, 2, 3, 5])
  prompt: The means are $\bar{x} = <<mx>>$ and $\bar{y} = <<my>>$. What is the vote, $(x - \bar{x})(y - \bar{y})$, of the dot at $x = <<mx + dx>>$, $y = <<my + dy>>$?
  answer: <<dx * dy>>
  mistakes:
    - answer: <<-dx * dy>>
      feedback: Check the sign. Is the dot on the same side of both means, or on opposite sides?
    - answer: <<(mx + dx) * (my + dy)>>
      feedback: Subtract the means first, then multiply.
  hints:
    - Find each distance, with a minus sign if it is below the mean. Then multiply the two.
  solution: The distances are $<<dx>>$ and $<<dy>>$, and their product is $<<dx * dy>>$. This dot votes for a <<"positive" if dx * dy > 0 else "negative">> correlation.

- id: correlation-read-dot
  depth: auxiliary
  type: number
  variables:
    xs: "[10, 15, 20, 25, 30]"
    ys: sorted([10 * v for v in distinct(1, 7, 5)])
    i: integer(0, 4)
  where:
    - ys[i] != xs[i]
  prompt: Each dot is one day. How many ice creams were sold on the day that reached <<xs[i]>> °C? Answer to the nearest 10.
  plot: {kind: scatter, x: xs, y: ys, x_label: Temperature (°C), y_label: Ice creams sold, alt: "Five dots, at temperatures <<xs>>, with sales <<ys>>."}
  answer: <<ys[i]>>
  tolerance: 3
  hints:
    - Find <<xs[i]>> along the bottom, go up to the dot, then look across to the left.
  solution: The dot above <<xs[i]>> °C is level with <<ys[i]>> on the left-hand scale.

- id: correlation-direction
  depth: supplementary
  type: text
  cases:
    - {pair: "the length of a taxi ride and its fare", way: positive, why: Longer rides cost more}
    - {pair: "the temperature outside and the heating bill", way: negative, why: Warmer weather brings smaller bills}
    - {pair: "a child's age and height", way: positive, why: Older children tend to be taller}
    - {pair: "how long a candle has burned and its height", way: negative, why: "The longer it burns, the shorter it gets"}
    - {pair: "a runner's speed and race time", way: negative, why: Faster runners take less time}
    - {pair: "the number of pages in a book and its weight", way: positive, why: Books with more pages tend to be heavier}
  prompt: Think of <<pair>>. Is the correlation *positive* or *negative*?
  answer: <<way>>
  mistakes:
    - answer: <<"negative" if way == "positive" else "positive">>
      feedback: When the first gets bigger, does the second get bigger or smaller?
  hints:
    - Positive means that they go up together. Negative means that one goes down as the other goes up.
  solution: <<why>>, so the correlation is <<way>>.

- id: correlation-puzzle
  type: choice
  prompt: What is the correlation of all five points, roughly?
  shuffle: false
  options:
    - text: $-0.8$
      feedback: The dots don't count equally. Each counts by the product of its distances from the means.
    - text: $0$
      feedback: The new dot does more than cancel the others. Sketch all five on one scale.
    - text: $0.2$
      feedback: It is one dot in five, but a very distant one. Sketch all five on one scale.
    - text: $0.99$
      correct: true
  hints:
    - Draw axes from 0 to 50. What do the first four points look like on that scale?
  solution: >-
    It is above 0.99. From far away, the four points merge into one blob, and a blob and a distant dot lie on an uphill
    line. A single typing error has turned a perfect negative correlation into a nearly perfect positive one.

- id: correlation-why
  type: explain
  prompt: Ice cream sales and drownings are strongly correlated. Why does that not show that ice cream causes drowning?
  answer:
    - A third variable, hot weather, could cause both.
    - In summer, people eat more ice cream and also swim more.
    - There may be a lurking or confounding variable, such as temperature.
    - Some other factor could be behind both.
    - Hot weather causes both.
    - Both go up in hot weather.
    - A confounding variable could explain both.
  mistakes:
    - answer: The correlation is too weak, and it would have to be exactly 1 to prove a cause.
      feedback: Even a perfect correlation would not show a cause. On which days are both high?
    - answer: The sample is too small, so it is just a coincidence.
      feedback: The pattern is real, and more data would confirm it. On which days are both high?
    - answer: Eating ice cream gives swimmers cramp, which makes them drown.
      feedback: That assumes the cause that is in question. On which days are both high?
    - answer: It is the drownings that make people buy ice cream.
      feedback: The cause need not run either way. On which days are both high?
  hints:
    - On what kind of day is a lot of ice cream sold? What else do people do on such days?
  solution: >-
    Heat sends people to the kiosk and into the water. Only an experiment that assigns the supposed cause at random
    rules out such lurking variables.
