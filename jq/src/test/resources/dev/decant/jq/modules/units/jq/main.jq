def name: "units"; def km: . * 1000;
