- id: sampling-lead
  role: lead
  type: choice
  prompt: >-
    A school of 900 students wants to know how many like the canteen's food. There is time to ask only 50. Which 50
    would give the most trustworthy picture?
  options:
    - text: 50 names drawn from a hat of all 900
      correct: true
    - text: The first 50 in the canteen queue
      feedback: Where are the students who can't stand the food at lunchtime?
    - text: The first 50 who answer a poster about it
      feedback: Who bothers to answer a poster? Mostly people with strong feelings.
    - text: 50 students from the cookery club
      feedback: Keen cooks may judge food differently from everyone else.
  hints:
    - For each plan, think about who has no chance of being asked.
  solution: Only the hat gives every student the same chance, whatever they think of the food.

- id: sampling-terms
  type: text
  cases:
    - {who: A factory, few: bulbs, whole: the bulbs it made today, measure: the average lifetime}
    - {who: A council, few: households, whole: the households in town, measure: the average water use}
    - {who: A grower, few: apples, whole: the apples in the harvest, measure: the average weight}
    - {who: A library, few: books, whole: the books it owns, measure: the average age}
    - {who: A gym, few: members, whole: its members, measure: the average age}
    - {who: A fish farm, few: salmon, whole: the salmon in its pens, measure: the average length}
  variables:
    n: 10 * integer(4, 12)
    total: 500 * integer(4, 18)
    k: integer(0, 3)
    terms: "['population', 'sample', 'parameter', 'statistic']"
    things: >-
      ['the group of all ' + fixed(total, 0) + ' ' + few, 'the group of ' + fixed(n, 0) + ' ' + few,
      measure + ' of all ' + fixed(total, 0) + ' ' + few, measure + ' of the ' + fixed(n, 0) + ' ' + few]
    meanings: >-
      ['The population is the whole group that the study wants to know about.',
      'The sample is the group that was actually examined.',
      'A parameter is a number that describes the whole group.',
      'A statistic is a number worked out from the part that was examined.']
  prompt: |
    <<who>> wants to know <<measure>> of <<whole>>. There are <<total>>, and it checks <<n>> of them at random.

    Which word names **<<things[k]>>**? Type *population*, *sample*, *parameter* or *statistic*.
  answer: <<terms[k]>>
  mistakes:
    - answer: <<terms[(k + 1) % 4]>>
      feedback: <<meanings[(k + 1) % 4]>> Compare that with the words in bold.
    - answer: <<terms[(k + 2) % 4]>>
      feedback: <<meanings[(k + 2) % 4]>> Compare that with the words in bold.
    - answer: <<terms[(k + 3) % 4]>>
      feedback: <<meanings[(k + 3) % 4]>> Compare that with the words in bold.
  hints:
    - Two of the words name groups. The other two name numbers that describe a group. Which kind is this?
    - Now decide whether it concerns the whole or only the part that was checked.
  solution: >-
    It is <<'a group' if k < 2 else 'a number'>>, and it concerns
    <<'the whole' if k % 2 == 0 else 'only the part that was checked'>>, so it is the **<<terms[k]>>**.

- id: sampling-method
  type: choice
  cases:
    - kind: simple
      story: A club numbers its 800 members, and a computer picks 40 of the numbers at random.
      why: One draw is made from the whole list, with no groups and no pattern.
    - kind: simple
      story: An auditor puts all of a year's receipts in a drum, mixes them well and pulls out 60.
      why: Any set of 60 receipts is as likely to come out as any other.
    - kind: stratified
      story: A school picks 15 students at random from each of its five year groups.
      why: Some students are drawn from every year group.
    - kind: stratified
      story: A firm sorts its staff into office, factory and delivery workers, and picks a random tenth of each.
      why: Some staff are drawn from every type of job.
    - kind: cluster
      story: An airline picks 6 of today's flights at random and surveys each passenger on them.
      why: Chance picks a few flights, and those groups are taken whole.
    - kind: cluster
      story: A city picks 10 of its apartment blocks at random and visits each home in those blocks.
      why: Chance picks a few blocks, and those groups are taken whole.
    - kind: systematic
      story: An inspector picks one of the first 50 jars off a line at random, then takes each 50th jar after it.
      why: There is a random start and then a fixed step.
    - kind: systematic
      story: A museum rolls a die to choose one of its first six visitors, then stops each sixth visitor after that.
      why: There is a random start and then a fixed step.
  prompt: <<story>> What kind of sample is this?
  options:
    - text: Simple random
      correct: <<kind == 'simple'>>
      feedback: A simple random sample is one draw from the whole list, with no groups and no fixed step.
    - text: Stratified
      correct: <<kind == 'stratified'>>
      feedback: A stratified sample takes some members from every group.
    - text: Cluster
      correct: <<kind == 'cluster'>>
      feedback: A cluster sample takes a few groups whole and leaves the other groups out.
    - text: Systematic
      correct: <<kind == 'systematic'>>
      feedback: A systematic sample moves through a list in equal steps.
  hints:
    - Is the population split into groups before anything is picked?
    - If there are groups, is it some from all of them, or all from some? If there are none, is there a fixed step?
  solution: <<why>> That makes it a **<<'simple random' if kind == 'simple' else kind>>** sample.

- id: sampling-bias
  type: choice
  cases:
    - flaw: undercoverage
      story: To learn how a town's adults travel, a researcher picks at random from the list of car owners. Nearly all reply.
      why: Adults with no car could never be picked, and they travel differently.
    - flaw: undercoverage
      story: To learn how many pensioners use the internet, a charity draws at random from its email list. Nearly all reply.
      why: Pensioners with no email could never be picked, so the estimate will be too high.
    - flaw: voluntary response
      story: A radio show invites anyone with a view on parking charges to ring in, and 3,000 do.
      why: The callers chose themselves, and people with strong feelings are the likeliest to ring.
    - flaw: voluntary response
      story: A hotel judges how happy its guests are from the reviews that some of them decide to post online.
      why: The reviewers chose themselves, and the delighted and the furious are the likeliest to post.
    - flaw: non-response
      story: A firm draws 500 names at random from all its staff and asks how busy they are. Only 60 send the form back.
      why: The draw was fair, but most of those drawn stayed silent, perhaps the busiest ones.
    - flaw: non-response
      story: A college draws 400 of all its graduates at random and asks what they earn. Three quarters never answer.
      why: The draw was fair, but most of those drawn stayed silent, and they may earn less than the rest.
    - flaw: leading question
      story: A random sample of all residents is asked, "Should we stop wasting money on the ugly old bridge?" Nearly all reply.
      why: The words "wasting" and "ugly" push people towards yes.
    - flaw: leading question
      story: A random sample of all parents is asked, "Don't you agree that caring parents back school uniforms?" Nearly all reply.
      why: The wording makes it awkward to say no.
  prompt: <<story>> What is the main source of bias?
  options:
    - text: Undercoverage
      correct: <<flaw == 'undercoverage'>>
      feedback: Undercoverage means that the researcher picks from a list or place that leaves out part of the population.
    - text: Voluntary response
      correct: <<flaw == 'voluntary response'>>
      feedback: In voluntary response the researcher picks nobody. People put themselves forward.
    - text: Non-response
      correct: <<flaw == 'non-response'>>
      feedback: In non-response the researcher picks particular people, and many of them don't answer.
    - text: A leading question
      correct: <<flaw == 'leading question'>>
      feedback: A leading question is one whose wording favours one answer.
  hints:
    - Who decided which people were in the sample? Could anyone in the population have been picked?
    - If the picking was fair, look at what came next. What were people asked, and how many answered?
  solution: "<<why>> The flaw: **<<flaw>>**."

- id: sampling-estimate
  type: number
  cases:
    - {things: households in a town, trait: have a dog}
    - {things: students at a college, trait: have a part-time job}
    - {things: trees in a forest, trait: show storm damage}
    - {things: books in a library, trait: were borrowed last year}
  variables:
    n: pick([40, 50, 80, 200])
    hits: integer(n // 10, 2 * n // 5)
    total: 400 * integer(4, 20)
  prompt: >-
    There are <<total>> <<things>>. In a random sample of <<n>> of them, <<hits>> <<trait>>. Estimate how many of all
    <<total>> <<trait>>, to the nearest whole number.
  answer: <<hits * total / n>>
  tolerance: 0.5
  mistakes:
    - answer: <<hits>>
      feedback: That is the count in the sample. The population is far bigger, so scale it up.
    - answer: <<100 * hits / n>>
      feedback: That is the percentage. Now take that percentage of the population.
    - answer: <<total - hits * total / n>>
      feedback: That estimates the opposite group. You want those that <<trait>>.
  hints:
    - A random sample should have about the same share as its population.
    - type: number
      prompt: What share of the sample <<trait>>? Give a fraction or a decimal.
      answer: <<hits / n>>
      tolerance: 0.0051
    - Multiply the sample's share, unrounded, by the size of the population.
  solution: >-
    The sample's share is $<<hits>> / <<n>> = <<hits / n>>$. The same share of the population is
    $<<hits / n>> \times <<total>> = <<hits * total / n>>$. It is an estimate, so say "about **<<hits * total / n>>**".

- id: sampling-strata
  type: number
  cases:
    - {place: A hospital, groups: [nurses, doctors, support staff]}
    - {place: A college, groups: [first-years, second-years, third-years]}
    - {place: A sports club, groups: [juniors, adults, seniors]}
  variables:
    sizes: "[20 * s for s in distinct(3, 20, 3)]"
    total: sum(sizes)
    n: total // pick([5, 10, 20])
    k: integer(0, 2)
    key: n * sizes[k] / total
  where:
    - total % 100 == 0
    - abs(key - n / 3) > 1.5
    - n != 100
    - round(n / 3) != round(100 * sizes[k] / total)
  prompt: >-
    <<place>> has <<sizes[0]>> <<groups[0]>>, <<sizes[1]>> <<groups[1]>> and <<sizes[2]>> <<groups[2]>>. It wants a
    stratified sample of <<n>> people, with each group in proportion to its size. How many **<<groups[k]>>** should be
    in the sample? Give a whole number.
  answer: <<key>>
  tolerance: 0.49
  mistakes:
    - answer: <<round(n / 3)>>
      feedback: That splits the sample equally. In proportion, a bigger group gets more places.
    - answer: <<round(100 * sizes[k] / total)>>
      feedback: That is the group's percentage of the population. Now take that percentage of the sample.
  hints:
    - The group should make up the same share of the sample as it does of the population.
    - type: number
      prompt: How many people are in the whole population?
      answer: <<total>>
    - Divide the group's size by the population's, then multiply by the size of the sample.
  solution: >-
    The <<groups[k]>> are <<sizes[k]>> of <<total>> people, so they get the same share of the <<n>> places:
    $\frac{<<sizes[k]>>}{<<total>>} \times <<n>> = <<key>>$.

- id: sampling-size
  type: true_false
  cases:
    - claim: A survey on exercise asks people leaving a gym. Asking ten times as many there would remove its bias.
      holds: 0
      why: More gym users are still only gym users. Size does not cure bias.
    - claim: A website poll with 50,000 volunteers must be closer to the truth than a random sample of 1,000.
      holds: 0
      why: Volunteers can differ from everyone else, and no number of them makes up for that.
    - claim: If two random samples from one town give 41% and 44%, one of the surveys must have been done badly.
      holds: 0
      why: Random samples hold different people, so their results differ by luck alone.
    - claim: A properly drawn random sample gives exactly the population's percentage.
      holds: 0
      why: Random picking removes the tendency to miss in one direction, but chance error remains.
    - claim: A random sample of 1,000 voters tends to land closer to the truth than a random sample of 100.
      holds: 1
      why: Luck evens out more in a bigger random sample, so its chance error is smaller.
    - claim: Two well-run random samples from the same population will usually give slightly different results.
      holds: 1
      why: They hold different people, so their statistics differ by luck.
    - claim: A random sample of 500 can be more trustworthy than 20,000 people who chose to take part.
      holds: 1
      why: The random sample has only a small chance error, while the volunteers may be badly biased.
    - claim: A survey on reading asks people in a library. It would still be biased with ten times as many library users.
      holds: 1
      why: People who never go to the library are still left out. Size does not cure bias.
  prompt: True or false? <<claim>>
  answer: <<holds == 1>>
  mistakes:
    - answer: <<holds != 1>>
      feedback: Keep two errors apart. Bias comes from how you pick, and chance error from the luck of the draw.
  hints:
    - A sample can miss the truth in two ways, by bias or by chance error. Which matters here?
    - Every random sample has some chance error. Which of the two errors does a bigger sample shrink?
  solution: "**<<'True' if holds else 'False'>>.** <<why>>"

- id: sampling-puzzle
  type: choice
  prompt: Where should the armour go?
  options:
    - text: On the engines
      correct: true
    - text: On the wings
      feedback: These aircraft were hit in the wings and still flew home. Which aircraft did the engineers never see?
    - text: On the tail
      feedback: These aircraft were hit in the tail and still flew home. Which aircraft did the engineers never see?
    - text: It makes no difference
      feedback: Bullets land all over an aircraft. So why do the ones that return show so few engine hits?
  hints:
    - The population is every aircraft that was hit. What is the sample?
  solution: >-
    On the **engines**. The sample holds only the aircraft that came back. Those hit in the engines mostly did not, so
    the holes show where an aircraft can be hit and *survive*. This is called survivorship bias.

- id: sampling-sub-lead
  role: lead
  depth: sub
  type: choice
  prompt: A farmer with 5,000 apples cuts open 30 of them to look for worms. What does she really want to know about?
  options:
    - text: All 5,000 apples
      correct: true
    - text: The 30 cut apples
      feedback: She can't sell those now. Why was it worth cutting them open?
    - text: Every apple in the country
      feedback: Her 30 apples came only from her own crop.
  hints:
    - Which apples is she hoping to sell?
  solution: She looks at 30 apples, but only as a way to learn about all 5,000.

- id: sampling-sub
  depth: sub
  type: number
  cases:
    - {things: eggs, place: A farm}
    - {things: tyres, place: A warehouse}
    - {things: phones, place: A shop}
  variables:
    total: 100 * integer(6, 30)
    n: 5 * integer(6, 16)
    bad: integer(2, 6)
    asked: pick(['population', 'sample'])
  prompt: >-
    <<place>> has <<total>> <<things>>. To judge their quality, it checks <<n>> and finds <<bad>> damaged. How many
    <<things>> are in the **<<asked>>**?
  answer: <<total if asked == 'population' else n>>
  mistakes:
    - answer: <<n if asked == 'population' else total>>
      feedback: That is the other group. The population is the whole, and the sample is the part that was checked.
    - answer: <<bad>>
      feedback: That is what the check found. Count the whole <<asked>>, damaged or not.
  hints:
    - The population is what they want to know about. The sample is what they actually checked.
  solution: They want to know about all <<total>> <<things>>, the population. They checked <<n>>, the sample.

- id: sampling-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: In a big bag of sweets, 1 in every 10 is red. About how many red ones would you expect among 50 sweets?
  answer: 5
  hints:
    - How many tens are there in 50?
  solution: There are five tens in 50, with about one red sweet in each. The share stays the same as the group grows.

- id: sampling-auxiliary
  depth: auxiliary
  type: number
  variables:
    n: pick([10, 20, 25, 50])
    part: integer(2, n - 2)
  where:
    - 2 * part != n
  prompt: Of <<n>> people, <<part>> say yes. What percentage say yes?
  answer: <<100 * part / n>>
  unit: "%"
  mistakes:
    - answer: <<part>>
      feedback: That is the count out of <<n>>. A percentage is out of 100.
  hints:
    - Divide the part by the whole, then multiply by 100.
  solution: $<<part>> \div <<n>> = <<part / n>>$, which is <<100 * part / n>>%.

- id: sampling-supplementary
  depth: supplementary
  type: choice
  cases:
    - {act: tastes one spoonful from a pot of soup, who: A cook, part: The spoonful, whole: The pot of soup}
    - {act: tests one cup of water from a pool, who: A lifeguard, part: The cup of water, whole: The pool}
    - {act: tries one grape from a bunch, who: A shopper, part: The one grape, whole: The bunch}
    - {act: reads one page of a book, who: A customer, part: The page, whole: The book}
  prompt: <<who>> <<act>>. Which is the **sample**?
  options:
    - text: <<part>>
      correct: true
    - text: <<whole>>
      feedback: That is the whole thing, the population.
    - text: The person
      feedback: The person takes the sample. What do they take?
  hints:
    - The sample is the small bit that gets tried.
  solution: <<part>> is the sample, the bit that is tried. <<whole>> is the population.

- id: sampling-why
  type: explain
  prompt: >-
    A website asks its visitors to vote in a poll, and 50,000 do. Why can a random sample of 500 people still tell you
    more about the whole population?
  answer:
    - People who choose to vote differ from everyone else, so the poll is biased.
    - A random sample is representative, since everyone has an equal chance of being picked.
    - The voters are self-selected people with strong opinions.
    - Only those who use that site can take part, so other people are left out.
    - A random sample is representative of the population.
    - The poll is biased, because the voters chose themselves.
    - Random selection avoids bias.
    - The people who vote are not typical of the population.
  mistakes:
    - answer: Smaller samples are more accurate, because they are easier to count and have fewer mistakes.
      feedback: Being small is no advantage. Look at how people got into each group.
    - answer: A bigger sample is always better, so the poll with more votes is more accurate.
      feedback: Size cuts chance error only. Who ends up voting in such a poll?
    - answer: A random sample is always exactly right.
      feedback: A random sample still has chance error. What kind of error does it avoid?
  hints:
    - Who decides whether a person is in the poll? And who decides it in the random sample?
  solution: >-
    More votes shrink chance error, but they do nothing about bias: a lopsided method just gives a more precise wrong
    answer.
