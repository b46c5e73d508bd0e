- id: indentation
  type: choice
  prompt: Which one runs?
  options:
    - correct: true
      text: |
        ```python
        for n in range(3):
            print(n)
        ```
    - |
      ```python
      for n in range(3):
      print(n)
      ```
