package course;

public class Queue<T> extends java.util.ArrayDeque<T> {}
