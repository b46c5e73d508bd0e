- id: standard-deviation-lead
  role: lead
  type: choice
  prompt: >-
    One player scores 9, 10, 10 and 11 points in four games. Another scores 1, 6, 14 and 19. Both average 10. Which
    measurement would best capture the difference between them?
  options:
    - text: How far their scores tend to be from 10
      correct: true
    - text: How many points each one scored in total
      feedback: Try it. Both totals are 40.
    - text: The median of each player's four scores
      feedback: Try it. Both medians are 10.
    - text: How many games each of them has played
      feedback: Both played four games.
  hints:
    - Whose next score could you predict more easily, and why?
  solution: The first player is never more than 1 point from the mean. The second is always 4 or 9 points away from it.

- id: standard-deviation-sample
  type: number
  cases:
    - {what: "A sample of five seedlings has these heights, in cm:", low: 4, high: 18}
    - {what: "A sample of five customers waited these times, in minutes:", low: 1, high: 15}
    - {what: "A sample of five parcels has these weights, in kg:", low: 6, high: 20}
  variables:
    data: integers(low, high, 5)
    m: mean(data)
    devs: "[x - m for x in data]"
    squares: "[d * d for d in devs]"
    ss: sum(squares)
  where:
    - sum(data) % 5 == 0 and ss >= 24
  prompt: <<what>> <<data>>. What is the **sample standard deviation**, to 2 decimal places?
  answer: <<stdev(data)>>
  tolerance: 0.02
  mistakes:
    - answer: <<pstdev(data)>>
      feedback: You divided by $n$. For a sample, divide by $n - 1$.
    - answer: <<ss / 4>>
      feedback: That is the variance. One more step takes it back to the data's units.
    - answer: <<sqrt(ss)>>
      feedback: Divide the sum of squares by $n - 1$ before you take the root.
  hints:
    - type: number
      prompt: Start with the mean. What is it?
      answer: <<m>>
    - type: number
      prompt: Subtract the mean from each value, square the results and add them. What do you get?
      answer: <<ss>>
    - Divide the sum of squares by $n - 1$, then take the square root.
  solution: |
    1. The mean is $<<sum(data)>> / 5 = <<m>>$.
    2. The deviations are $<<join(devs, ',\\ ')>>$.
    3. Their squares add up to $<<join(squares, ' + ')>> = <<ss>>$.
    4. The variance is $<<ss>> / 4 = <<ss / 4>>$.
    5. So $s = \sqrt{<<ss / 4>>}$, which is **<<fixed(stdev(data), 2)>>**.

- id: standard-deviation-from-squares
  type: number
  cases:
    - {group: sample, story: "To learn about a whole orchard, a grower measures the heights of a sample of", things: trees}
    - {group: sample, story: "To learn about all its calls, a helpline times a sample of", things: calls}
    - {group: population, story: "A coach wants to describe only her own squad, and has the ages of all", things: players}
    - {group: population, story: "A teacher wants to describe only his own class, and has the marks of all", things: students}
  variables:
    n: integer(6, 12)
    ss: integer(60, 400)
    d: n - 1 if group == 'sample' else n
    other: n if group == 'sample' else n - 1
  prompt: >-
    <<story>> <<n>> <<things>>. The squared deviations from the mean add up to <<ss>>. What is the standard deviation,
    to 2 decimal places?
  answer: <<sqrt(ss / d)>>
  tolerance: 0.02
  mistakes:
    - answer: <<sqrt(ss / other)>>
      feedback: Check the divisor. Is this a sample ($n - 1$) or the whole population ($n$)?
    - answer: <<ss / d>>
      feedback: That is the variance, which is in squared units. There is one step left.
    - answer: <<sqrt(ss) / d>>
      feedback: Divide first, and take the square root last.
  hints:
    - Are these <<things>> a sample, or the whole population of interest? That settles what to divide by.
    - type: number
      prompt: What is the variance, to 2 decimal places?
      answer: <<ss / d>>
      tolerance: 0.051
  solution: >-
    These <<things>> are <<'a sample' if group == 'sample' else 'the whole population'>>, so divide by
    $<<'n - 1' if group == 'sample' else 'n'>> = <<d>>$. The standard deviation is $\sqrt{<<ss>> / <<d>>}$, which is
    **<<fixed(sqrt(ss / d), 2)>>**.

- id: standard-deviation-compare
  type: choice
  variables:
    a: integer(20, 35)
    g: integer(6, 9)
    b: integer(80, 95)
    c: integer(50, 70)
    d: integer(40, 55)
    wide: "[a - g - 2, a - g, a, a + g, a + g + 2]"
    big: "[b - 2, b - 1, b, b + 1, b + 2]"
    flat: "[c, c, c, c, c]"
    middling: "[d - 5, d - 2, d, d + 1, d + 6]"
  prompt: Without calculating, which list has the **largest** standard deviation?
  options:
    - text: <<wide>>
      correct: true
    - text: <<big>>
      feedback: These values are large, but they are close together. The SD measures spread, not size.
    - text: <<flat>>
      feedback: These values do not vary at all, so their SD is 0.
    - text: <<middling>>
      feedback: These lie within 6 of their mean. Another list strays further.
  hints:
    - The SD is about distance from the mean, not about how big the values are.
    - In each list the middle value is the mean. How far from it are the others?
  solution: >-
    In <<wide>>, four values lie <<g>> or more from the mean, <<a>>. In the other lists, no value is more than 6 from its
    mean.

- id: standard-deviation-change
  type: number
  cases:
    - {what: The results of a quiz, add: Every result is raised by, times: Every result is multiplied by, unit: points}
    - {what: The scores in a game, add: Every score gets a bonus of, times: Every score is multiplied by, unit: points}
  variables:
    m: integer(25, 45)
    s: integer(3, 9)
    k: pick([1, 2, 3, 4])
    c: pick([5, 10, 12, 15])
    step: >-
      add + ' ' + fixed(c, 0) + ' ' + unit if k == 1 else
      times + ' ' + fixed(k, 0) + ', and then ' + fixed(c, 0) + ' ' + unit + ' are added to each'
  prompt: <<what>> have a mean of <<m>> and a standard deviation of <<s>>. <<step>>. What is the new **standard deviation**?
  answer: <<k * s>>
  mistakes:
    - answer: <<k * s + c>>
      feedback: Adding <<c>> moves every value and the mean alike. Do the distances from the mean change?
    - answer: <<k * m + c>>
      feedback: That is the new mean. What happens to the distances from the mean?
    - answer: <<0 if k == 1 else s>>
      feedback: "<<'An SD of 0 would mean that all the values are now equal. Are they?' if k == 1 else 'Multiplying stretches the gaps between the values, so the spread does change.'>>"
  hints:
    - Picture the values as dots on a line. Adding slides them all along, and multiplying stretches the gaps.
    - type: number
      prompt: Two of the values are <<m>> and <<m + 1>>. How far apart are they after the change?
      answer: <<k>>
  solution: >-
    <<'' if k == 1 else 'Multiplying by ' + fixed(k, 0) + ' multiplies every distance from the mean by ' + fixed(k, 0) + '.'>>
    Adding <<c>> slides all the values along together, and changes no distance. So the standard deviation is
    <<'still' if k == 1 else fixed(k, 0) + ' × ' + fixed(s, 0) + ' ='>> **<<k * s>>**.

- id: standard-deviation-meaning
  type: choice
  cases:
    - {things: journeys, what: Journey times to a school, unit: minutes, low: 22, high: 35}
    - {things: apples, what: The weights of the apples in a crate, unit: grams, low: 140, high: 180}
    - {things: plants, what: The heights of the plants in a field, unit: cm, low: 55, high: 90}
    - {things: batteries, what: The lifetimes of some batteries, unit: hours, low: 30, high: 60}
  variables:
    m: integer(low, high)
    s: integer(4, 9)
  prompt: <<what>> have a mean of <<m>> <<unit>> and a standard deviation of <<s>> <<unit>>. What does the <<s>> tell you?
  options:
    - text: The <<things>> typically differ from the mean by about <<s>> <<unit>>
      correct: true
    - text: None of the <<things>> differs from the mean by more than <<s>> <<unit>>
      feedback: The SD is not a limit. Some values lie closer than one SD, and some lie further out.
    - text: The highest and the lowest values differ by about <<s>> <<unit>>
      feedback: That describes the range, which uses only two values. The SD uses them all.
    - text: The mean was measured wrongly by about <<s>> <<unit>>
      feedback: The SD describes how the individual values vary. It does not mean that anyone made an error.
  hints:
    - Think about what the SD is built from, the deviations of the values from their mean.
    - Is it the largest of those distances, or a kind of average of them?
  solution: >-
    The SD is a typical distance from the mean. Many of the <<things>> lie between <<m - s>> and <<m + s>> <<unit>>,
    but some lie further out.

- id: standard-deviation-deviations
  type: number
  variables:
    known: integers(-7, 7, 3)
    last: -sum(known)
    ss: sum([d * d for d in known]) + last * last
  where:
    - 2 <= abs(last) <= 8 and 0 not in known and min(known) < 0 and ss % 3 == 0 and ss > 12
    - 4 * last * last != ss
    - abs(sqrt(ss / 3) - (ss - last * last) / 3) > 0.1
  prompt: >-
    A sample has four values. Three of their deviations from the mean are $<<known[0]>>$, $<<known[1]>>$ and
    $<<known[2]>>$. Work out the fourth deviation, and use it to find the **sample variance**.
  answer: <<ss / 3>>
  tolerance: 0.05
  mistakes:
    - answer: <<ss / 4>>
      feedback: You divided by $n$. For a sample, divide by $n - 1$.
    - answer: <<sqrt(ss / 3)>>
      feedback: That is the standard deviation. The variance is the number before you take the root.
    - answer: <<(ss - last * last) / 3>>
      feedback: The fourth deviation is not 0. It needs to be squared and added too.
    - answer: <<ss>>
      feedback: That is the sum of the squares. Now divide.
  hints:
    - Deviations from the mean always add up to 0.
    - type: number
      prompt: What is the fourth deviation?
      answer: <<last>>
    - Square all four deviations, add the squares and divide by $n - 1$.
  solution: >-
    Deviations add up to 0, so the fourth is $<<last>>$. The squares total
    $<<join([d * d for d in known + [last]], ' + ')>> = <<ss>>$, and the variance is $<<ss>> / 3 = <<ss / 3>>$.

- id: standard-deviation-facts
  type: true_false
  cases:
    - {holds: 0, claim: "If all the values are negative, their standard deviation is negative.", why: "Deviations are squared, so the SD is never negative."}
    - {holds: 0, claim: A list with a larger mean must have a larger standard deviation., why: "Centre and spread are separate. The list 100, 101, 102 has a smaller SD than 1, 5, 9."}
    - {holds: 0, claim: "The standard deviation of 7, 7, 7, 7 is 7.", why: "Every deviation is 0, so the SD is 0."}
    - {holds: 0, claim: "If heights are measured in cm, their variance is in cm too.", why: "The variance is built from squares, so it is in cm². The SD is in cm."}
    - {holds: 1, claim: "If the standard deviation is 0, all the values are equal.", why: "The squares can add up to 0 only if every value equals the mean."}
    - {holds: 1, claim: One extreme value can make the standard deviation much larger., why: "Its deviation is large, and squaring makes it count for even more."}
    - {holds: 1, claim: "The lists 1, 2, 6 and 101, 102, 106 have the same standard deviation.", why: "Adding 100 to every value leaves the deviations as they were."}
    - {holds: 1, claim: "If heights are measured in cm, their standard deviation is in cm too.", why: "The square root undoes the squaring and brings back the data's own units."}
  prompt: True or false? <<claim>>
  answer: <<holds == 1>>
  mistakes:
    - answer: <<holds != 1>>
      feedback: Follow a tiny example through the recipe. Find the deviations, square them, divide, and take the root.
  hints:
    - The SD is built only from the distances between the values and their mean.
    - Try the claim on a list of three numbers.
  solution: "**<<'True' if holds else 'False'>>.** <<why>>"

- id: standard-deviation-puzzle
  type: choice
  prompt: Which entry wins?
  options:
    - text: 0, 0, 10, 10
      correct: true
    - text: 0, 3, 7, 10
      feedback: These are nicely spaced from each other, but the 3 and the 7 are close to the mean.
    - text: 0, 0, 0, 10
      feedback: The 10 is far from the mean of 2.5, but the other three are near it.
    - text: 0, 1, 9, 10
      feedback: Close! Could any of these move even further from the mean?
  hints:
    - The SD rewards distance from the *mean*, not distance from each other.
  solution: >-
    **0, 0, 10, 10** wins with $s \approx 5.77$, because every value is a full 5 from the mean. The evenly spaced
    0, 3, 7, 10 looks more varied, but comes last with 4.40.

- id: standard-deviation-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: >-
    The values 3, 4 and 8 have a mean of 5. They sit at $-2$, $-1$ and $+3$ from it. What do those three signed
    distances add up to?
  answer: 0
  mistakes:
    - answer: 6
      feedback: That adds their sizes. Keep the minus signs this time.
  hints:
    - Work out $-2 - 1 + 3$.
  solution: They cancel out to 0, and they do so for any data. To measure spread, we must get rid of the signs first.

- id: standard-deviation-sub
  depth: sub
  type: number
  variables:
    data: sorted(distinct(1, 12, 3))
    m: mean(data)
    devs: "[x - m for x in data]"
    ss: sum([d * d for d in devs])
  where:
    - sum(data) % 3 == 0 and ss > 2
  prompt: The values <<data>> have a mean of <<m>>. Find the three deviations and square each. What is the sum of the squares?
  answer: <<ss>>
  mistakes:
    - answer: 0
      feedback: The deviations themselves add up to 0. Square each one before you add.
    - answer: <<sum([x * x for x in data])>>
      feedback: Subtract the mean from each value before you square it.
  hints:
    - The first deviation is $<<data[0]>> - <<m>> = <<devs[0]>>$, and its square is <<devs[0] ** 2>>. Do the same for the others.
  solution: >-
    The deviations are $<<devs[0]>>$, $<<devs[1]>>$ and $<<devs[2]>>$. Their squares add up to
    $<<join([d * d for d in devs], ' + ')>> = <<ss>>$.

- id: standard-deviation-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: A square patio is made of 25 square tiles. How many tiles run along one side?
  answer: 5
  hints:
    - Which number, times itself, makes 25?
  solution: $5 \times 5 = 25$. We say that 25 is the *square* of 5, and that 5 is the *square root* of 25.

- id: standard-deviation-auxiliary
  depth: auxiliary
  type: number
  variables:
    a: integer(3, 12)
  prompt: What is $(-<<a>>)^2$?
  answer: <<a * a>>
  mistakes:
    - answer: <<-a * a>>
      feedback: A negative times a negative is positive.
    - answer: <<-2 * a>>
      feedback: That multiplies by 2. Squaring multiplies the number by itself.
    - answer: <<2 * a>>
      feedback: That is doubling. Squaring multiplies the number by itself.
  hints:
    - It means $(-<<a>>) \times (-<<a>>)$.
  solution: $(-<<a>>) \times (-<<a>>) = <<a * a>>$. A square is never negative.

- id: standard-deviation-supplementary
  depth: supplementary
  type: choice
  variables:
    m: integer(20, 40)
    far: integer(9, 15)
    asked: pick(['bigger', 'smaller'])
  prompt: Two buses each made three trips. Which bus has the **<<asked>>** standard deviation?
  options:
    - text: The bus that took <<m - far>>, <<m>> and <<m + far>> minutes
      correct: <<asked == 'bigger'>>
      feedback: These times stray far from <<m>>, and more straying means a bigger standard deviation.
    - text: The bus that took <<m - 1>>, <<m>> and <<m + 1>> minutes
      correct: <<asked == 'smaller'>>
      feedback: These times stay close to <<m>>, and less straying means a smaller standard deviation.
    - text: Neither, as both average <<m>> minutes
      feedback: The averages match, but the standard deviation is about straying from the average.
  hints:
    - A big standard deviation means "all over the place".
  solution: One bus strays by <<far>> minutes and the other by only 1. More straying means a bigger standard deviation.

- id: standard-deviation-why
  type: explain
  prompt: A teacher adds 5 marks to every student's score. Why does the standard deviation stay the same?
  answer:
    - The mean goes up by 5 too, so each distance from the mean stays the same.
    - Everything shifts by the same amount, so the spread does not change.
    - The gaps between the scores stay the same.
    - The distances from the mean stay the same.
    - It shifts all the scores without changing their spread.
    - The scores are just as spread out as before.
  mistakes:
    - answer: Adding marks does not change the mean.
      feedback: >-
        Try it on 2, 3 and 7: the mean does move. What happens to the deviations?
    - answer: Five marks is too small an amount to make a difference.
      feedback: Adding 500 would leave it the same too. What does it measure?
    - answer: The number of students has not changed.
      feedback: True, but that also holds if you double the scores, and then it doubles. What does it measure?
    - answer: Nothing that you do to the scores can change the standard deviation.
      feedback: Doubling the scores doubles it. What does it measure?
  hints:
    - Add 5 to each of 2, 3 and 7. Work out the deviations before and after.
  solution: 2, 3, 7 have mean 4, and 7, 8, 12 have mean 9. The deviations are −2, −1 and 3 both times.
