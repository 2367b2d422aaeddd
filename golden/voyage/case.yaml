scenario: voyage
