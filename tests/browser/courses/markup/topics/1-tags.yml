- id: tags-choice
  type: choice
  prompt: Which is <b onmouseover="window.injected=1">right</b>? [prompt link](javascript:window.injected=1)
  attribution: <img src=x onerror="window.injected=1"> question credit
  options:
    - text: <img src=x onerror="window.injected=1"> this one, $\frac{1}{2}$
      correct: true
    - text: "[option link](javascript:window.injected=1) <script>window.injected=1</script>"
      feedback: <img src=x onerror="window.injected=1"> feedback
    - text: <u>underlined</u> [web link](https://example.org/)
      feedback: <img src=x onerror="window.injected=1"> feedback
  hints:
    - <img src=x onerror="window.injected=1"> hint
  solution: <img src=x onerror="window.injected=1"> solution
