// The finished picture, in display colours and top row first. dimo/render/picture.py gives its format.
layout(PICTURE_FORMAT) restrict uniform image2D picture;
