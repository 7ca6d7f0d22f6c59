import "loop" as loop; def f: 1;
