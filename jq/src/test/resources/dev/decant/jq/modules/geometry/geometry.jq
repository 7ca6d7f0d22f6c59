def square: . * .;
