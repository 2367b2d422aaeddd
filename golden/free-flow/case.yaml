scenario: free-flow
seed: 1
duration: 25
