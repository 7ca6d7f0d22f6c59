def f: 1 +;
