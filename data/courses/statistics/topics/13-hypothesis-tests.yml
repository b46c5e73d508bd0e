- id: hypothesis-tests-lead
  role: lead
  type: choice
  prompt: A stranger's coin lands heads 19 times in 20 tosses. What is the best reason to doubt that it is fair?
  options:
    - text: A fair coin would hardly ever do that
      correct: true
    - text: A fair coin could not possibly do that
      feedback: It could, with enough luck. Does something have to be impossible to make you suspicious?
    - text: A fair coin gives exactly 10 heads in 20
      feedback: Would 11 heads make you suspicious? Fair coins usually miss 10 by a little.
    - text: A fair coin never repeats itself for long
      feedback: Runs of four or five are quite common with a fair coin. Think about how rare this whole result is.
  hints:
    - Suppose that the coin is fair. Is the result impossible, rare or ordinary?
  solution: >-
    A fair coin gives 19 or more heads about once in 50,000 tries. That is possible, but so rare that you doubt the coin.
    You assumed that nothing was going on, and asked how surprising the data would then be.

- id: hypothesis-tests-lead-verdict
  role: lead
  depth: sub
  type: choice
  prompt: Three plant foods each did well in a trial. For which is the evidence strongest that it really works?
  shuffle: false
  options:
    - text: Luck alone would do as well in 40 trials out of 100
      feedback: Then a useless plant food would often look this good.
    - text: Luck alone would do as well in 10 trials out of 100
      feedback: That is some evidence. But another result is even harder to put down to luck.
    - text: Luck alone would do as well in 1 trial out of 100
      correct: true
  hints:
    - Which result is the hardest to explain by luck?
  solution: The more rarely luck could produce a result, the stronger the evidence. That rate, 0.01 here, is the p-value.

- id: hypothesis-tests-lead-luck
  role: lead
  depth: auxiliary
  type: choice
  prompt: Your bus and your train are both 6 minutes late today. The bus is usually off by about 5 minutes, and the train by about 1. Which suggests that something has gone wrong?
  shuffle: false
  options:
    - text: The bus
      feedback: Six minutes is hardly more than the bus's usual miss.
    - text: The train
      correct: true
    - text: Both equally
      feedback: The delays are equal. But is such a delay equally unusual for both?
  hints:
    - Compare each delay with what is usual.
  solution: The train is six times as far off as usual, and the bus is having an ordinary day. A gap is surprising only when it is large next to the usual variation.

- id: hypothesis-tests-hypotheses
  type: choice
  cases:
    - {claim: "A label says that jars hold a mean of", unit: g, values: [340, 450], suspicion: An inspector suspects that they are underfilled, sign: "<"}
    - {claim: "A firm says that deliveries take a mean of", unit: minutes, values: [30, 45], suspicion: A customer suspects that they take longer, sign: ">"}
    - {claim: "A machine should cut rods to a mean of", unit: mm, values: [120, 250], suspicion: An engineer wants to know if it has drifted in either direction, sign: "≠"}
    - {claim: "A farm's pumpkins have long had a mean weight of", unit: kg, values: [12, 15], suspicion: The farmer asks if a new feed makes them heavier, sign: ">"}
    - {claim: "Callers used to be on hold for a mean of", unit: seconds, values: [90, 150], suspicion: A manager asks if a new system has cut the wait, sign: "<"}
    - {claim: "Last year, visits to a zoo lasted a mean of", unit: minutes, values: [160, 200], suspicion: The zoo asks if that has changed, sign: "≠"}
  variables:
    mu: pick(values)
    xbar: mu + integer(2, 4) * (1 if sign == ">" else -1 if sign == "<" else pick([1, -1]))
    other: '"≠" if sign != "≠" else ">" if xbar > mu else "<"'
  prompt: <<claim>> <<mu>> <<unit>>. <<suspicion>>. A random sample then averages <<xbar>> <<unit>>. Which hypotheses should be tested?
  options:
    - text: '$H_0: \mu = <<mu>>$ and $H_a: \mu <<sign>> <<mu>>$'
      correct: true
    - text: '$H_0: \mu = <<mu>>$ and $H_a: \mu <<other>> <<mu>>$'
      feedback: The alternative follows the question that was asked before the data came in. Was that about one direction, or both?
    - text: '$H_0: \mu = <<xbar>>$ and $H_a: \mu <<sign>> <<xbar>>$'
      feedback: <<xbar>> is the sample's result. The hypotheses are set before the data come in.
    - text: '$H_0: \bar{x} = <<mu>>$ and $H_a: \bar{x} <<sign>> <<mu>>$'
      feedback: The sample mean $\bar{x}$ is known, so there is nothing to test about it. Hypotheses are about the population.
  hints:
    - Hypotheses are about the population's mean, and never use the sample's result.
    - Does the question ask about "less", "more", or "different"?
  solution: >-
    The null hypothesis is the standing claim about the population, $\mu = <<mu>>$. The question is whether the mean is
    <<"less than" if sign == "<" else "more than" if sign == ">" else "different from">> that, so
    $H_a: \mu <<sign>> <<mu>>$. The sample's <<xbar>> is evidence, and belongs in neither.

- id: hypothesis-tests-statistic
  type: number
  also_tests: [sampling-distributions]
  cases:
    - {claim: Cartons should hold a mean of, things: cartons, unit: ml, means: [500, 750, 1000], sds: [8, 10, 12]}
    - {claim: Tiles should have a mean weight of, things: tiles, unit: g, means: [400, 620, 850], sds: [14, 15, 20]}
    - {claim: A test is designed to have a mean score of, things: candidates, unit: points, means: [100, 150], sds: [12, 15, 18]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    n: pick([36, 49, 64, 100])
    xbar: mu + pick([-1, 1]) * integer(10, 70) / 10
    se: sigma / sqrt(n)
    z: (xbar - mu) / se
  where:
    - 0.8 < abs(z) < 3.2
    - se > 1.15
  prompt: >-
    <<claim>> <<mu>> <<unit>>, with $\sigma = <<sigma>>$. A random sample of <<n>> <<things>> averages <<xbar>> <<unit>>.
    What is the test statistic $z$ for $H_0: \mu = <<mu>>$? Give 2 decimal places.
  answer: <<z>>
  tolerance: 0.02
  mistakes:
    - answer: <<(xbar - mu) / sigma>>
      feedback: You divided by $\sigma$. The result is a mean of <<n>>, so divide by its standard error.
    - answer: <<-z>>
      feedback: Check the sign. Take the null value away from the sample mean.
    - answer: <<(xbar - mu) / (sigma / n)>>
      feedback: The standard error has $\sqrt{n}$ in it, not $n$.
  hints:
    - The test statistic is the gap between the sample mean and the null value, counted in standard errors.
    - type: number
      prompt: What is the standard error? Give 2 decimal places.
      answer: <<se>>
      tolerance: 0.01
  solution: >-
    $SE = <<sigma>> / \sqrt{<<n>>} <<"≈" if abs(se - round(se, 3)) > 0.000001 else "=">> <<round(se, 3)>>$, so
    $z = \frac{<<xbar>> - <<mu>>}{<<round(se, 3)>>} \approx <<fixed(z, 2)>>$. The sample mean is <<fixed(abs(z), 2)>> standard
    errors <<"above" if z > 0 else "below">> the null value.

- id: hypothesis-tests-p-value
  type: number
  also_tests: [normal]
  variables:
    sign: pick(["<", ">", "≠", "≠"])
    mu: pick([20, 50, 75, 120])
    size: integer(110, 250) / 100
    z: size * (1 if sign == ">" else -1 if sign == "<" else pick([1, -1]))
    tail: normal_cdf(-size)
    key: 2 * tail if sign == "≠" else tail
    rows: sorted([size, -size, size - 0.5, 0.3 - size])
  prompt: |
    A test of $H_0: \mu = <<mu>>$ against $H_a: \mu <<sign>> <<mu>>$ gives $z = <<fixed(z, 2)>>$. What is the p-value? Give 3 or 4 decimal places.

    | $z$ | Area to the left |
    |---|---|
    | $<<fixed(rows[0], 2)>>$ | <<fixed(normal_cdf(rows[0]), 4)>> |
    | $<<fixed(rows[1], 2)>>$ | <<fixed(normal_cdf(rows[1]), 4)>> |
    | $<<fixed(rows[2], 2)>>$ | <<fixed(normal_cdf(rows[2]), 4)>> |
    | $<<fixed(rows[3], 2)>>$ | <<fixed(normal_cdf(rows[3]), 4)>> |
  answer: <<key>>
  tolerance: 0.0011
  mistakes:
    - answer: <<tail if sign == "≠" else 2 * tail>>
      feedback: Look at the alternative hypothesis again. Does it count one direction as extreme, or both?
    - answer: <<1 - tail>>
      feedback: That is the bulk of the bell. The p-value covers the results at least as extreme as yours.
    - answer: <<2 * (1 - tail)>>
      feedback: A probability can't be more than 1. Start from the smaller tail.
  hints:
    - Sketch the bell and mark $z$. The alternative hypothesis says which tail or tails to shade.
    - type: number
      prompt: What is the area to the <<"right" if z > 0 else "left">> of $z = <<fixed(z, 2)>>$? Give 4 decimal places.
      answer: <<tail>>
      tolerance: 0.0006
  solution: >-
    The area to the <<"right" if z > 0 else "left">> of $<<fixed(z, 2)>>$ is
    $<<"1 - " + fixed(1 - tail, 4) + " = " if z > 0 else "">><<fixed(tail, 4)>>$.
    <<"The alternative counts both directions, so double it" if sign == "≠" else "The alternative counts only that direction">>:
    the p-value is **<<fixed(round(tail, 4) * (2 if sign == "≠" else 1), 4)>>**.

- id: hypothesis-tests-conclusion
  type: choice
  cases:
    - {question: a new drug lowers mean blood pressure, effect: the drug works, nothing: the drug does nothing}
    - {question: a fertiliser raises the mean yield, effect: the fertiliser helps, nothing: the fertiliser does nothing}
    - {question: a revision app raises the mean mark, effect: the app helps, nothing: the app does nothing}
  variables:
    alpha: pick([0.01, 0.05, 0.05, 0.1])
    p: pick([0.002, 0.004, 0.008, 0.017, 0.023, 0.036, 0.064, 0.082, 0.13, 0.27, 0.41])
    reject: p <= alpha
  prompt: An experiment tests whether <<question>>, with $\alpha = <<fixed(alpha, 2)>>$. The p-value is <<p>>. What should the report say?
  options:
    - text: Reject $H_0$. There is good evidence that <<effect>>
      correct: <<reject>>
      feedback: <<"" if reject else "Compare the p-value with this study's significance level. Is it small enough?">>
    - text: Do not reject $H_0$. There is too little evidence that <<effect>>
      correct: <<not reject>>
      feedback: <<"A small p-value is strong evidence against the null hypothesis. Compare it with the significance level." if reject else "">>
    - text: Reject $H_0$. The study has proved for certain that <<effect>>
      feedback: A test never gives certainty. Even a tiny p-value can come from an unlucky sample.
    - text: Do not reject $H_0$. The study has shown that <<nothing>>
      feedback: A test can't show that there is no effect. A real one may be too small for the study to detect.
  hints:
    - Is <<p>> above or below <<fixed(alpha, 2)>>?
    - Reject $H_0$ when the p-value is at most $\alpha$. Either way, a test weighs evidence and proves nothing.
  solution: >-
    $<<p>> <<"<" if reject else ">">> <<fixed(alpha, 2)>>$, so <<"reject" if reject else "do not reject">> $H_0$.
    <<"There is good evidence, though not proof, that " + effect if reject
    else "At this level there is too little evidence that " + effect + ", but that does not show that " + nothing>>.

- id: hypothesis-tests-meaning
  type: choice
  cases:
    - {thing: the diet, result: lost more weight than a control group}
    - {thing: the training, result: ran faster than a control group}
    - {thing: the pill, result: slept longer than a control group}
  variables:
    percent: pick([1, 2, 3, 4, 6, 7, 9, 12])
  prompt: In an experiment, people given <<thing>> <<result>>. The p-value is <<percent / 100>>. What does that mean?
  options:
    - text: If <<thing>> did nothing, <<percent>>% of such studies would find a gap at least this large
      correct: true
    - text: Given a gap as large as this one, there is a <<percent>>% probability that <<thing>> does nothing
      feedback: That turns the "if" round. The p-value assumes that the null hypothesis is true, so it can't be the chance of it.
    - text: If the study were run again, <<100 - percent>>% of the repeats would find a gap at least this large
      feedback: That would depend on the true effect, which is unknown. What does a p-value assume?
    - text: On average, the people given <<thing>> did <<percent>>% better than the control group did
      feedback: That would be the size of the effect. A p-value is a probability.
  hints:
    - A p-value is worked out under an assumption. Which one?
    - It is a probability about the data, not about the hypothesis.
  solution: >-
    A p-value starts from "suppose that <<thing>> does nothing". Luck alone would then give a gap at least this large in
    <<percent>>% of studies. It gives neither the chance that the supposition is true nor the size of the effect.

- id: hypothesis-tests-errors
  type: choice
  cases:
    - {null_claim: a river's mean lead level is safe, is_true: the level is safe, is_false: the level is too high, rejects: declares the river polluted, keeps: raises no alarm}
    - {null_claim: a new drug has no effect, is_true: the drug is useless, is_false: the drug works, rejects: finds a significant effect, keeps: finds no significant effect}
    - {null_claim: a machine is set correctly, is_true: the setting is right, is_false: the setting is off, rejects: signals a fault, keeps: signals no fault}
    - {null_claim: a die is fair, is_true: the die is fair, is_false: the die is loaded, rejects: declares it loaded, keeps: finds too little evidence of loading}
  variables:
    holds: integer(0, 1)
    rejected: pick([holds, holds, 1 - holds])
    outcome: 2 * holds + rejected
    nudge: '"Work it out in two steps. Is the null hypothesis really true? And did the test reject it?"'
  prompt: >-
    The null hypothesis is that <<null_claim>>. The test <<rejects if rejected == 1 else keeps>>. In truth,
    <<is_true if holds == 1 else is_false>>. What has happened?
  shuffle: false
  options:
    - text: A Type I error
      correct: <<outcome == 3>>
      feedback: <<"" if outcome == 3 else "A Type I error is a false alarm. Was there an alarm, and was it false?">>
    - text: A Type II error
      correct: <<outcome == 0>>
      feedback: <<"" if outcome == 0 else "A Type II error is a miss. Was there something real, and did the test miss it?">>
    - text: $H_0$ was rightly rejected
      correct: <<outcome == 1>>
      feedback: <<"" if outcome == 1 else nudge>>
    - text: $H_0$ was rightly not rejected
      correct: <<outcome == 2>>
      feedback: <<"" if outcome == 2 else nudge>>
  hints:
    - type: true_false
      prompt: True or false? The test rejected the null hypothesis.
      answer: <<rejected == 1>>
    - Rejecting a true null hypothesis is Type I. Failing to reject a false one is Type II.
  solution: >-
    The null hypothesis is <<"true" if holds == 1 else "false">>, and the test <<"rejected" if rejected == 1 else "did not reject">> it.
    That is <<["a miss, or Type II error", "the right decision", "the right decision", "a false alarm, or Type I error"][outcome]>>.

- id: hypothesis-tests-whole-test
  type: number
  cases:
    - {claim: A café says that its espressos contain a mean of, unit: mg of caffeine, means: [70, 80, 90], things: cups, suspicion: contain more, side: 1}
    - {claim: A maker says that its candles burn for a mean of, unit: minutes, means: [240, 300], things: candles, suspicion: burn out sooner, side: -1}
    - {claim: A farm says that its punnets hold a mean of, unit: g, means: [250, 400], things: punnets, suspicion: hold less, side: -1}
  variables:
    mu: pick(means)
    root: pick([6, 7, 8])
    se: pick([2, 2.5])
    sigma: se * root
    size: pick([1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.4])
    xbar: mu + side * size * se
    z: side * size
    key: normal_cdf(-size)
    slip: round(z / root, 2)
    rows: sorted([z, -z, slip, z - side * 0.5])
  prompt: |
    <<claim>> <<mu>> <<unit>>, with $\sigma = <<sigma>>$. You suspect that they <<suspicion>>. Your random sample of <<root**2>> <<things>> averages <<xbar>>. What is the p-value? Give 3 or 4 decimal places.

    | $z$ | Area to the left |
    |---|---|
    | $<<fixed(rows[0], 2)>>$ | <<fixed(normal_cdf(rows[0]), 4)>> |
    | $<<fixed(rows[1], 2)>>$ | <<fixed(normal_cdf(rows[1]), 4)>> |
    | $<<fixed(rows[2], 2)>>$ | <<fixed(normal_cdf(rows[2]), 4)>> |
    | $<<fixed(rows[3], 2)>>$ | <<fixed(normal_cdf(rows[3]), 4)>> |
  answer: <<key>>
  tolerance: 0.001
  mistakes:
    - answer: <<normal_cdf(-abs(slip))>>
      feedback: You divided the gap by $\sigma$. For a sample mean, divide by the standard error.
    - answer: <<2 * key>>
      feedback: Your suspicion points in one direction, so only one tail counts.
    - answer: <<1 - key>>
      feedback: That is the wrong side. Take the tail in the direction of your suspicion.
  hints:
    - type: number
      prompt: What is the standard error?
      answer: <<se>>
    - type: number
      prompt: What is the test statistic $z$?
      answer: <<z>>
      tolerance: 0.005
    - Your alternative is $\mu <<">" if side == 1 else "<">> <<mu>>$. Take the area on that side of $z$.
  solution: >-
    Test $H_0: \mu = <<mu>>$ against $H_a: \mu <<">" if side == 1 else "<">> <<mu>>$. Here
    $SE = <<sigma>> / \sqrt{<<root**2>>} = <<se>>$ and $z = \frac{<<xbar>> - <<mu>>}{<<se>>} = <<z>>$. The area to its
    <<"right" if side == 1 else "left">> is **<<fixed(key, 4)>>**. At $\alpha = 0.05$, you would
    <<"reject" if key <= 0.05 else "not reject">> $H_0$.

- id: hypothesis-tests-compare
  depth: sub
  type: true_false
  variables:
    p: pick([0.001, 0.003, 0.01, 0.02, 0.03, 0.04, 0.07, 0.09, 0.12, 0.2, 0.35, 0.6])
  prompt: The line is drawn at $\alpha = 0.05$, and your p-value is <<p>>. True or false? You reject the null hypothesis.
  answer: <<p <= 0.05>>
  mistakes:
    - answer: <<not p <= 0.05>>
      feedback: You reject when luck is a poor explanation. Does that go with a small p-value or a large one?
  hints:
    - 0.05 is 5 in 100. Your p-value is <<100 * p>> in 100.
  solution: <<p>> is <<"below 0.05, so you reject" if p <= 0.05 else "above 0.05, so you do not reject">> the null hypothesis.

- id: hypothesis-tests-gap
  depth: auxiliary
  type: number
  variables:
    mu: pick([50, 80, 100, 200])
    se: integer(2, 5)
    z: integer(1, 5)
  prompt: The true mean is supposed to be <<mu>>, and the standard error is <<se>>. Your sample mean is <<mu + z * se>>. How many standard errors away is it?
  answer: <<z>>
  mistakes:
    - answer: <<z * se>>
      feedback: That is the gap. Now divide it by the standard error.
  hints:
    - Find the gap, then see how many times <<se>> fits into it.
  solution: >-
    The gap is <<z * se>>, and $<<z * se>> \div <<se>> = <<z>>$.
    <<"Luck does that all the time." if z == 1 else "That is unusual." if z == 2 else "Luck almost never does that.">>

- id: hypothesis-tests-surprise
  depth: supplementary
  type: choice
  variables:
    n: pick([20, 30, 40, 50])
    high: n - integer(0, 2)
    near: n / 2 + integer(1, 2)
    under: n / 2 - integer(1, 2)
  prompt: A friend calls <<n>> coin tosses. You assume that she is just guessing. Which result should make you give that up?
  options:
    - text: She gets <<high>> right
      correct: true
    - text: She gets <<near>> right
      feedback: That is only just over half. Guessers do that all the time.
    - text: She gets <<n / 2>> right
      feedback: Half right is just what you expect of a guesser.
    - text: She gets <<under>> right
      feedback: That is just under half, which is ordinary for a guesser.
  hints:
    - A guesser gets about half right. Which result is far from that?
  solution: A guesser gets about <<n / 2>> right, and would hardly ever get <<high>>. Only that result is surprising enough.

- id: hypothesis-tests-puzzle
  type: choice
  prompt: What is the chance that at least one colour gives a "statistically significant" result?
  shuffle: false
  options:
    - text: 0%
      feedback: Socks do nothing, but each test can still raise a false alarm.
    - text: 5%
      feedback: That is the chance for one test. The researcher has 20 tries.
    - text: 64%
      correct: true
    - text: 100%
      feedback: One false alarm is the expected number, $20 \times 0.05$, but it is not guaranteed.
  hints:
    - When the null hypothesis is true, each test has a 95% chance of raising no alarm.
    - Multiply to find the chance that all 20 stay quiet.
  solution: >-
    All 20 tests stay quiet with probability $0.95^{20} \approx 0.36$. So 64% of the time there is a headline such as
    "Green socks boost marks". When you read of a significant result, ask how many other things were tried.

- id: hypothesis-tests-why
  type: explain
  prompt: Why does a very small p-value count as evidence against the null hypothesis?
  answer:
    - If the null hypothesis were true, a result this extreme would be very unlikely.
    - Such a result would rarely happen by chance alone.
    - The data would be very surprising under the null.
    - The result would be very rare if the null were true.
    - The result is unlikely to be due to chance.
  mistakes:
    - answer: The p-value is the probability that the null hypothesis is true.
      feedback: >-
        The p-value is worked out by assuming the null hypothesis, so it cannot be its probability. What is it the
        chance of?
    - answer: It shows that the effect is large and important.
      feedback: A tiny effect can give a tiny p-value in a big sample. What is the p-value the chance of?
    - answer: It proves that the alternative hypothesis is definitely true.
      feedback: A test never proves anything. What is the p-value the chance of?
  hints:
    - >-
      Finish this sentence: the p-value is the chance of …, assuming that …
  solution: >-
    Either the null hypothesis is true and something rare happened, or it is false. The smaller the p-value, the harder
    the first is to believe.
