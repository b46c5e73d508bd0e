"""The next explanation: a Markov decision process over depths and grades, solved by value iteration."""
