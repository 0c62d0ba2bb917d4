#!/bin/sh
echo "installing the worker"
