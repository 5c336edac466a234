from collections import deque


class QueueFrontier(deque):
    remove_first = deque.popleft
