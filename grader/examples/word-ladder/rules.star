LETTERS = list("abcd".elems())

def generate_case(random, size):
    # Longer words keep a large dictionary sparse.
    word_length = random.randint(2, 4) if size <= 100 else 7
    drawn_words = ["".join([random.choice(LETTERS) for _ in range(word_length)]) for _ in range(size)]
    words = list(set(drawn_words))
    return {"words": words, "start": random.choice(words), "goal": random.choice(words)}

def is_valid_case(case):
    has_equal_lengths = all([len(word) == len(case.start) for word in case.words])
    return has_equal_lengths and case.start in case.words and case.goal in case.words

# The word with each of its letters replaced by a wildcard in turn.
def list_patterns(word):
    return [word[:index] + "*" + word[index + 1:] for index in range(len(word))]

# Runs once for each case. Its entries become fields of `case` that students do not receive.
def prepare_case(case):
    words_by_pattern = {}
    for word in case.words:
        for pattern in list_patterns(word):
            words_by_pattern.setdefault(pattern, []).append(word)
    return {"words_by_pattern": words_by_pattern}

def get_start(case):
    return case.start

def is_goal(case, state):
    return state == case.goal

def list_moves(case, state):
    neighbours = [word for pattern in list_patterns(state) for word in case.words_by_pattern[pattern]]
    return [(word, word, 1) for word in neighbours if word != state]
