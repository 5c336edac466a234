def generate_case(random, size):
    people = ["p%d" % index for index in range(size)]
    casts = [[random.choice(people), random.choice(people)] for _ in range(size)]
    return {"casts": casts, "source": people[0], "target": random.choice(people)}

def get_start(case):
    return case.source

def is_goal(case, state):
    return state == case.target

def list_moves(case, state):
    return [("m%d" % index, person, 1) for index, cast in enumerate(case.casts) if state in cast for person in cast]
