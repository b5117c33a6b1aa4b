"""What the expert and the coach think with: many deals at once in numpy, and small nets that play them."""
